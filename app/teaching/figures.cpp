#include "teaching/figures.hpp"

#include "formats/text.hpp"
#include "inspect/figure_text.hpp"
#include "inspect/world_view.hpp"
#include "session/rival.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

Figures figuresOfSearch(const Debugger& debugger) {
    const Replan& replan = *debugger.replan();
    const std::size_t step = debugger.cursor().step;
    const Effort effort = replan.effortUpTo(step);
    const WorldSummary summary = debugger.world().summary();
    Figures figures = debugger.snapshot().figures();
    figures.insert({{"expanded", static_cast<double>(effort.expanded)},
                    {"priced", static_cast<double>(effort.startEdgesPriced)},
                    {"steps", static_cast<double>(step)},
                    {"nodes", static_cast<double>(summary.nodes)},
                    {"edges", static_cast<double>(summary.edges)},
                    {"area", summary.area},
                    {"radius", replan.query.agent.radius}});
    if (replan.status == Status::Found) {
        figures.insert({{"cost", replan.route.cost},
                        {"length", replan.route.length},
                        {"legs", static_cast<double>(replan.route.points.size() - 1)}});
    }
    if (replan.repair) {
        const Reuse reuse = replan.repair->reuseAt(step);
        figures.insert({{"kept", static_cast<double>(reuse.kept)}, {"redone", static_cast<double>(reuse.redone)}});
    }
    for (const auto& [component, cost] : replan.route.costByComponent) {
        figures["cost " + component] = cost;
    }
    for (const auto& [component, weight] : replan.query.agent.weights) {
        figures["weight " + component] = weight;
        if (const auto cost = figures.find("cost " + component); cost != figures.end() && weight > 0) {
            figures["amount " + component] = cost->second / weight;
        }
    }
    return figures;
}

/// Where the node is, which no algorithm needs to know.
Figures figuresOfPlace(const Debugger& debugger, NodeNumber name) {
    const Replan& replan = *debugger.replan();
    if (const auto node = WorldView(debugger.world()).node(debugger.names().idOf(name))) {
        const Vec2 place = node->origin + node->offset * replan.query.agent.radius;
        return {{"corner-x", node->origin.x},
                {"corner-z", node->origin.z},
                {"offset-x", node->offset.x},
                {"offset-z", node->offset.z},
                {"x", place.x},
                {"z", place.z}};
    }
    const std::optional<Cell> cell = cellNamed(name);
    const std::optional<Cell> goal = cellNamed(nodeMeantBy("goal", debugger).value_or(noNode));
    if (!cell || !goal) {
        return {};
    }
    return {{"columns", std::abs(cell->column - goal->column)}, {"rows", std::abs(cell->row - goal->row)}};
}

std::optional<double> findFigure(std::string_view request, const FigureSource& source) {
    constexpr std::string_view ofOther = "other ";
    if (request.starts_with(ofOther) && source.other != nullptr) {
        return findFigure(request.substr(ofOther.size()), {source.other, source.debugger});
    }
    Debugger& debugger = *source.debugger;
    // These each take work of their own.
    if (request == "gap" || request == "limit") {
        const std::optional<Gap> gap = debugger.searcherAt(debugger.replan()->stepCount()).tightestGap();
        return gap ? std::optional(gap->width() / (request == "gap" ? 1 : 2)) : std::nullopt;
    }
    if (request == "scratch") {
        return static_cast<double>(debugger.expansionsFromScratch());
    }
    if (request == "excess") {
        const auto isAnyAngle = [](const Debugger* each) {
            return each != nullptr && each->replan()->algorithm().info().isAnyAngle;
        };
        return excessOver(bestCostOf(debugger, isAnyAngle(&debugger) || isAnyAngle(source.other)), *debugger.replan());
    }
    Figures known = figuresOfSearch(debugger);
    std::string name(request);
    if (const std::size_t space = request.find(' '); !known.contains(name) && space != std::string_view::npos) {
        const NodeNumber node = nodeMeantBy(trimmed(request.substr(space)), debugger).value_or(noNode);
        const NodeSlot slot = debugger.snapshot().find(node);
        known = slot != noSlot ? debugger.snapshot().figuresOf(slot) : Figures{};
        known.merge(figuresOfPlace(debugger, node));
        name = request.substr(0, space);
    }
    if (!known.contains(name)) {
        return std::nullopt;
    }
    return known.at(name);
}

/// The value that the request expects, if it gives one.
std::optional<std::string_view> expectedIn(std::string_view request) {
    const std::vector<std::string_view> halves = split(request, '=');
    return halves.size() > 1 ? std::optional(halves.back()) : std::nullopt;
}

} // namespace

std::optional<NodeNumber> nodeMeantBy(std::string_view subject, const Debugger& debugger) {
    const Replan& replan = *debugger.replan();
    if (subject == "next" || subject == "last") {
        const std::size_t step = debugger.cursor().step + (subject == "next" ? 1 : 0);
        if (step == 0 || step > replan.stepCount()) {
            return std::nullopt;
        }
        return replan.first->nameAt(replan.eventsOf(step).front().node);
    }
    const std::optional<NodeNumber> name = nodeLabelled(subject);
    const std::optional<Lattice>& lattice = debugger.version().map.source->lattice;
    if (replan.choice.isOnGrid() && lattice && (name == startNumber || name == goalNumber)) {
        const auto cell = lattice->cellAt(xz(name == startNumber ? replan.start : replan.goal));
        return cell ? std::optional(nameOfCell(*cell)) : std::nullopt;
    }
    return name;
}

Result<double> figureFor(std::string_view request, const FigureSource& source) {
    const std::optional<double> value = findFigure(split(request, '=').front(), source);
    if (!value) {
        return failure(quote(request) + " is not a figure that the search has at this step");
    }
    if (const auto quoted = expectedIn(request)) {
        const std::size_t point = quoted->find('.');
        const std::size_t decimals = point == std::string_view::npos ? 0 : quoted->size() - 1 - point;
        if ((*value == infinity ? "∞" : fmt::format("{:.{}f}", *value, std::min<std::size_t>(decimals, 9))) != quoted) {
            return failure("the text quotes " + quote(request) + ", but it is " + scoreText(*value));
        }
    }
    return *value;
}

Result<std::string> fillInFigures(std::string_view words, const FigureSource& source) {
    std::string filled;
    for (std::size_t open = words.find('{'); open != std::string_view::npos; open = words.find('{')) {
        filled.append(words.substr(0, open));
        if (words.substr(open).starts_with("{{")) {
            filled += '{';
            words.remove_prefix(open + 2);
            continue;
        }
        const std::size_t close = words.find('}', open);
        if (close == std::string_view::npos) {
            return failure("a \"{\" is not closed");
        }
        const std::string_view request = words.substr(open + 1, close - open - 1);
        const Result<double> figure = figureFor(request, source);
        if (!figure) {
            return failure(figure.error().message);
        }
        filled += expectedIn(request).value_or(scoreText(*figure));
        words.remove_prefix(close + 1);
    }
    return filled.append(words);
}

} // namespace sightline
