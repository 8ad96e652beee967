#include "inspect/node_names.hpp"

#include "graph/world_state.hpp"
#include "search/search_state.hpp"

#include <charconv>

namespace sightline {
namespace {

constexpr NodeNumber firstCellName = 1U << 31U;
constexpr NodeNumber namesInRow = 2 * Lattice::maxSide;

} // namespace

NodeNames::NodeNames(const World& world) : version_(internalsOf(world).log().version()) {
    internalsOf(world).graph().nodes().forEach([&](NodeId node, const Node&) { name(internalsOf(world), node); });
}

NodeNames::Identity NodeNames::identify(const WorldState& world, NodeId node) {
    const Site& site = world.graph().siteOf(node);
    const auto piece = static_cast<std::size_t>(std::ranges::find(site.nodes, node) - site.nodes.begin());
    if (site.kind == SiteKind::LinkEnd) {
        return {"link " + world.layout().links[site.linkEnd.link].link.id, 0, 0, {}, site.linkEnd.end};
    }
    // A corner's own cells lie outside its obstacle, so the obstacle is looked for in all the cells round the point.
    std::vector<FootprintId> touching;
    forEachSector(world.surface(), site.view.surfacePoint(), [&](const Sector& sector) {
        std::ranges::copy(world.terrain().obstacles().on(sector.face), std::back_inserter(touching));
    });
    for (const FootprintId id : touching) {
        const Polygon& outline = world.terrain().obstacles()[id].outline;
        if (const auto corner = std::ranges::find(outline, site.view.point); corner != outline.end()) {
            return {"obstacle " + world.terrain().obstacles()[id].id,
                    static_cast<double>(corner - outline.begin()),
                    0,
                    {},
                    piece};
        }
    }
    return {"", site.view.point.x, site.view.point.z, world.surface().toDetail(site.view.surfacePoint()).face, piece};
}

void NodeNames::name(const WorldState& world, NodeId node) {
    const Identity identity = identify(world, node);
    // One corner of an obstacle can stand on two floors, and so have two nodes alike.
    const auto [first, last] = known_.equal_range(identity);
    auto free = std::find_if(first, last, [&](const auto& entry) { return !ids_[entry.second].valid(); });
    if (free == last) {
        free = known_.emplace(identity, static_cast<NodeNumber>(ids_.size()));
        ids_.emplace_back();
    }
    names_.resize(world.graph().nodes().slotCount(), noNode);
    names_[node.index] = free->second;
    ids_[free->second] = node;
}

void NodeNames::catchUp(const World& edited) {
    const WorldState& world = internalsOf(edited);
    std::vector<NodeId> changed;
    if (auto edits = world.log().since(std::exchange(version_, world.log().version()))) {
        changed = std::move(edits->nodes);
    } else {
        // The log does not go back far enough, so any node may have changed.
        for (std::size_t slot = 0; slot < std::max(names_.size(), world.graph().nodes().slotCount()); ++slot) {
            changed.emplace_back(slot);
        }
    }
    for (const NodeId node : changed) {
        if (const NodeNumber old = nameOf(node); old != noNode) {
            ids_[old] = {};
            names_[node.index] = noNode;
        }
    }
    for (const NodeId node : changed) {
        if (world.graph().nodes().contains(node) && nameOf(node) == noNode) {
            name(world, node);
        }
    }
}

NodeNumber NodeNames::nameOf(NodeId node) const {
    if (node == goalNode) {
        return goalNumber;
    }
    return node.index < names_.size() ? names_[node.index] : noNode;
}

NodeId NodeNames::idOf(NodeNumber name) const {
    if (name == goalNumber) {
        return goalNode;
    }
    return name < ids_.size() ? ids_[name] : NodeId{};
}

NodeNumber nameOfCell(Cell cell) {
    const auto code = [](int place) { return static_cast<NodeNumber>(place + Lattice::maxSide); };
    return firstCellName + code(cell.row) * namesInRow + code(cell.column);
}

std::optional<Cell> cellNamed(NodeNumber name) {
    if (name < firstCellName || name >= startNumber) {
        return std::nullopt;
    }
    const auto place = [](NodeNumber code) { return static_cast<int>(code) - Lattice::maxSide; };
    return Cell{place((name - firstCellName) % namesInRow), place((name - firstCellName) / namesInRow)};
}

std::string labelOf(NodeNumber name) {
    if (const auto cell = cellNamed(name)) {
        return '(' + std::to_string(cell->column) + ", " + std::to_string(cell->row) + ')';
    }
    if (name == noNode || name == startNumber) {
        return name == noNode ? "none" : "start";
    }
    return name == goalNumber ? "goal" : 'n' + std::to_string(name + 1);
}

std::string subjectOf(NodeNumber name) {
    return (name == goalNumber || name == startNumber ? "The " : "") + labelOf(name);
}

std::optional<NodeNumber> nodeLabelled(std::string_view label) {
    if (label == "goal" || label == "start") {
        return label == "goal" ? goalNumber : startNumber;
    }
    std::string bare(label);
    std::erase_if(bare, [](char letter) { return letter == '(' || letter == ')' || letter == ' '; });
    const auto numberIn = [](std::string_view digits, long least, long most) -> std::optional<int> {
        int number = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        return error == std::errc{} && end == digits.data() + digits.size() && number >= least && number < most
                   ? std::optional(number)
                   : std::nullopt;
    };
    const std::string_view text = bare;
    if (const auto number = text.starts_with('n') ? numberIn(text.substr(1), 1, 1L << 30U) : std::nullopt) {
        return static_cast<NodeNumber>(*number - 1);
    }
    const std::size_t comma = text.find(',');
    const auto column = numberIn(text.substr(0, comma), -Lattice::maxSide, Lattice::maxSide);
    const auto row = numberIn(text.substr(comma + 1), -Lattice::maxSide, Lattice::maxSide);
    if (comma == std::string_view::npos || !column || !row) {
        return std::nullopt;
    }
    return nameOfCell({*column, *row});
}

} // namespace sightline
