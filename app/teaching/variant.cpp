#include "teaching/variant.hpp"

#include "document/grid_edits.hpp"
#include "formats/text.hpp"
#include "inspect/surface_view.hpp"

#include <fmt/format.h>

#include <random>
#include <ranges>

namespace sightline {
namespace {

/// Makes one try at a variant. It uses no standard distribution, since those differ between libraries.
class Shuffler {
public:
    explicit Shuffler(const std::string& seed) : random_(std::stoull(hashOfText(seed), nullptr, 16)) {}

    Result<LessonSource> shuffled(LessonSource source) {
        for (LoadedMap& map : source.maps) {
            if (const auto done = shuffle(map); !done) {
                return failure(done.error().message);
            }
        }
        std::size_t map = 0;
        for (Operation& operation : source.script.operations) {
            operation.expect = {};
            map += static_cast<std::size_t>(isOneOf<op::Rebuild>(operation.action));
            if (auto* plan = std::get_if<op::Plan>(&operation.action)) {
                shift(plan->from, source.maps[map]);
                shift(plan->to, source.maps[map]);
            } else if (auto* move = std::get_if<op::Move>(&operation.action)) {
                shift(move->to, source.maps[map]);
            } else if (auto* goal = std::get_if<op::MoveGoal>(&operation.action)) {
                shift(goal->to, source.maps[map]);
            }
        }
        return source;
    }

private:
    int upTo(int most) { return static_cast<int>(random_() % static_cast<std::uint64_t>(2 * most + 1)) - most; }

    /// In steps that are easy to add by hand.
    Vec2 offsetOn(const LoadedMap& map, double share) {
        Box bounds;
        std::ranges::for_each(map.mesh.vertices, [&](Vec3 vertex) { bounds.include(xz(vertex)); });
        const double reach = share * bounds.longerSide();
        const double step = portable::powerOfTenBelow(reach / 2);
        const auto most = static_cast<int>(reach / step);
        return {step * upTo(most), step * upTo(most)};
    }

    /// A point that the script gives twice stays one point.
    void shift(LoosePoint& point, const LoadedMap& map) {
        const auto [moved, isNew] = points_.try_emplace({point.plan.x, point.plan.z}, point.plan);
        const auto cell = map.lattice ? map.lattice->cellAt(point.plan) : std::nullopt;
        if (isNew && cell && map.lattice) {
            const int reach = std::max(2, std::max(map.lattice->columns, map.lattice->rows) / 8);
            moved->second = map.lattice->middleOf({cell->column + upTo(reach), cell->row + upTo(reach)});
        } else if (isNew) {
            moved->second = point.plan + offsetOn(map, 0.1);
        }
        point.plan = moved->second;
    }

    /// A third of the walls and the painted cells change places with a cell near them.
    void shuffleCells(MapFile& file, const Lattice& lattice) {
        const GridSource before = *gridOf(file);
        for (std::size_t index = 0; index < lattice.size(); ++index) {
            const Cell cell = lattice.cellOf(index);
            const Cell other{cell.column + upTo(2), cell.row + upTo(2)};
            if (upTo(1) == 0 && cellOf(before, cell) != TileRule{} && lattice.contains(other)) {
                const TileRule what = cellOf(*gridOf(file), cell);
                paintCell(file, cell, cellOf(*gridOf(file), other));
                paintCell(file, other, what);
            }
        }
    }

    Result<> shuffle(LoadedMap& map) {
        MapFile file = map.file;
        // The map's own trip and saved queries are for the original.
        file.trip.reset();
        file.queries.clear();
        if (gridOf(file) != nullptr && map.lattice) {
            shuffleCells(file, *map.lattice);
            return loadSurface(map.name, std::move(file)).map([&](LoadedMap loaded) { map = std::move(loaded); });
        }
        for (Obstacle& obstacle : file.contents.obstacles) {
            const Vec2 offset = map.lattice ? Vec2{} : offsetOn(map, 0.04);
            std::ranges::for_each(obstacle.area.outline, [&](Vec2& corner) { corner = corner + offset; });
        }
        map.file = std::move(file);
        return {};
    }

    std::mt19937_64 random_;
    std::map<std::pair<double, double>, Vec2> points_;
};

Result<> checkIsAsHard(const Lesson& variant, const Lesson& original) {
    for (std::size_t page = 0; page < original.pages.size(); ++page) {
        const LessonPage& made = variant.pages[page];
        const LessonPage& model = original.pages[page];
        // A quiz that runs to the search's end has as many questions as it happens to.
        const bool isOpenEnded = model.script.quiz && model.script.quiz->steps == QuizScript::mostSteps;
        if (made.status != model.status || made.warnings != model.warnings) {
            return failure(fmt::format("the search of page {} ends differently", page + 1));
        }
        if (made.questions.size() != model.questions.size() && (!isOpenEnded || made.questions.empty())) {
            return failure(fmt::format("the search of page {} has another number of steps to ask about", page + 1));
        }
    }
    return {};
}

/// A page that expects a figure's value is about the original's own numbers.
Result<> checkCanVary(const ReplayScript& script) {
    const auto expectsValue = [](std::string_view text) {
        return std::ranges::any_of(split(text, '{') | std::views::drop(1), [](std::string_view rest) {
            return rest.find('=') < rest.find('}') && rest.find('}') != std::string_view::npos;
        });
    };
    for (const Operation& operation : script.operations) {
        const PageScript page = operation.page.value_or(PageScript{});
        std::string text = page.heading + page.words + page.formula + page.task;
        for (const AskScript& ask : page.asks) {
            text += ask.words + ask.hint + '{' + ask.figure + '}';
        }
        if (expectsValue(text)) {
            return failure(
                fmt::format("line {} expects a figure to have a certain value, so the lesson cannot be varied; "
                            "take out the \"=\" and the value, or make homework from its map",
                            operation.line));
        }
    }
    return {};
}

} // namespace

Result<Lesson> variantOf(const Lesson& original, const std::string& student, std::uint64_t seed, TaskMonitor* monitor) {
    constexpr int mostTries = 300;
    if (const auto varies = checkCanVary(original.source.script); !varies) {
        return failure(varies.error().message);
    }
    LessonSource source = original.source;
    source.script.lesson.student = student;
    source.script.lesson.next.clear();
    source.isBuiltIn = false;
    std::map<std::string, int> faults;
    for (int attempt = 0; attempt < mostTries; ++attempt) {
        if (const auto entered = enterStage(monitor, "Making the variants"); !entered) {
            return failure(entered.error().message);
        }
        auto variant = Shuffler(fmt::format("{}\n{}\n{}", seed, attempt, student))
                           .shuffled(source)
                           .and_then([](LessonSource shuffled) { return prepareLesson(std::move(shuffled)); })
                           .and_then([&](Lesson made) {
                               return checkIsAsHard(made, original).map([&] { return std::move(made); });
                           });
        if (variant) {
            return variant;
        }
        ++faults[variant.error().message];
    }
    return failure(
        fmt::format("none of {} variants works, most often because of this: {}", mostTries,
                    std::ranges::max_element(faults, {}, [](const auto& each) { return each.second; })->first));
}

} // namespace sightline
