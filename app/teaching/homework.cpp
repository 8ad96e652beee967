#include "teaching/homework.hpp"

#include "formats/text.hpp"
#include "platform/files.hpp"
#include "teaching/variant.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

namespace fs = std::filesystem;

/// All that a student needs to know to get the same numbers by hand.
std::string rulesOf(const AlgorithmChoice& choice, const Lattice& lattice) {
    const GridOptions options = choice.algorithm->info().reads.appliedTo(choice.grid);
    std::vector<std::string> directions;
    for (const auto& [by, flanks] : lattice.moves(options.hasDiagonals)) {
        const std::string upright = by.row < 0 ? "up" : "down";
        const std::string across = by.column < 0 ? "left" : "right";
        directions.push_back(by.column == 0 ? upright : by.row == 0 ? across : fmt::format("{}-{}", upright, across));
    }
    std::string rules = fmt::format("Neighbours are taken in this order: {}.", fmt::join(directions, ", "));
    if (options.hasDiagonals && lattice.layout != Lattice::Layout::Hexagonal) {
        rules +=
            options.cutsCorners ? " A move may cut the corner of one wall." : " No move may cut the corner of a wall.";
    }
    if (options.hasDiagonals || options.heuristic == Heuristic::Octile) {
        rules += " Take √2 as 1.414, and round only at the end.";
    }
    rules += " A move costs its length times the mean of its two cells' rates. Point at the ground to see its rate.";
    if (options.heuristic != Heuristic::Zero) {
        rules += fmt::format(" The heuristic is the {} distance, times the lowest rate on the map{}.",
                             heuristicTitles.at(static_cast<std::size_t>(options.heuristic)),
                             options.weight != 1 ? fmt::format(", times {}", options.weight) : "");
    }
    return rules;
}

/// Letters of any script stay, and all else becomes a hyphen.
std::string fileNameFor(std::string_view student) {
    constexpr std::size_t longest = 100;
    std::string name;
    for (const char letter : lowerCase(student)) {
        const auto byte = static_cast<unsigned char>(letter);
        if (name.size() >= longest && (byte & 0xC0U) != 0x80U) {
            break;
        }
        if (byte >= 0x80 || std::isalnum(byte) != 0) {
            name += letter;
        } else if (!name.empty() && name.back() != '-') {
            name += '-';
        }
    }
    name.resize(name.find_last_not_of('-') + 1);
    // Windows keeps these names for devices.
    const bool isPort = name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) &&
                        name.back() >= '0' && name.back() <= '9';
    return isPort || name == "con" || name == "prn" || name == "aux" || name == "nul" ? name + '-' : name;
}

Result<std::vector<Handout>> handoutsOf(const HomeworkPlan& plan) {
    std::vector<Handout> handouts;
    LineReader lines(plan.students);
    while (const auto line = lines.next()) {
        const std::string student(trimmed(*line));
        if (student.empty()) {
            continue;
        }
        const std::string name = fileNameFor(student);
        const std::string ending(keyFormatNames[static_cast<std::size_t>(plan.keyFormat)]);
        Handout handout{student, plan.folder / "students" / name / (name + ".jsonl"),
                        plan.folder / "keys" / fmt::format("{}.{}", name, ending)};
        if (name.empty()) {
            return failure(
                fmt::format("line {} of the students, {}, has no letter or digit", lines.number(), quote(student)));
        }
        if (const auto twin = std::ranges::find(handouts, handout.lesson, &Handout::lesson); twin != handouts.end()) {
            return failure(fmt::format("the students {} and {} would share a file; add a number to one",
                                       quote(twin->student), quote(student)));
        }
        handouts.push_back(std::move(handout));
    }
    if (handouts.empty()) {
        return failure("the list of students is empty");
    }
    return handouts;
}

Result<> checkIsFree(const Handout& handout, const Lesson& original, bool replaces) {
    for (const fs::path& file : {handout.lesson, mapPathOfRecording(handout.lesson), handout.key}) {
        if (auto isFree = checkNotAnInput(file, original.source.inputs()); !isFree) {
            return isFree;
        }
        if (std::error_code ignored; !replaces && fs::exists(file, ignored)) {
            return failure(shownName(file) + " is already there, and may have been handed out; choose another folder");
        }
    }
    return {};
}

Result<> write(const Handout& handout, const Lesson& variant, KeyFormat format) {
    return answerKeyOf(variant, format).and_then([&](const std::string& key) {
        // If a folder cannot be made, writing into it gives the reason.
        std::error_code ignored;
        fs::create_directories(handout.lesson.parent_path(), ignored);
        fs::create_directories(handout.key.parent_path(), ignored);
        // A key in the other format would be that of the variant that this one replaces.
        for (const std::string_view ending : keyFormatNames) {
            if (fs::exists(handout.lesson, ignored)) {
                fs::remove(fs::path(handout.key).replace_extension(ending), ignored);
            }
        }
        return variant.source.saveAs(handout.lesson).and_then([&] { return writeFileAtomically(handout.key, key); });
    });
}

} // namespace

Result<Lesson> exerciseOn(LoadedMap map, std::size_t steps, TaskMonitor* monitor) {
    if (!map.file.trip) {
        return failure(map.name + ": the map has no trip of its own, so give --from and --to");
    }
    const Trip trip = *map.file.trip;
    const AlgorithmChoice choice = algorithmOfTrip(map.file, map);
    const AlgorithmInfo& algorithm = choice.algorithm->info();
    PageScript page{fmt::format(
        "Carry out the first steps of {} by hand. Only your first answer to each question counts.", algorithm.title)};
    page.hidden = {Part::Tables, Part::Timeline, Part::Options};
    page.quiz = {steps, {algorithm.quiz.values.begin(), algorithm.quiz.values.end()}};
    if (choice.isOnGrid() && map.lattice) {
        page.words += "\n\n" + rulesOf(choice, *map.lattice);
    } else {
        // Nobody should have to work out the length of every edge to find the next node.
        page.words += "\n\nPoint at a node to see its values.";
        page.quiz->values.clear();
    }
    const auto agent = trip.agent.empty() ? std::nullopt : std::optional(trip.agent);
    const op::Plan plan{loose(trip.from), loose(trip.to), {agent, trip.radius, {}, {}}, {}, {}, choice};
    const std::string name = map.name;
    LessonSource source{
        {.operations = {{2, plan, {}, 0, {}, page}}, .title = fmt::format("Homework: {}", algorithm.title)},
        {std::move(map)}};
    source.script.lesson.isTextbook = !choice.isOnGrid();
    return prepareLesson(std::move(source), monitor).and_then([&](Lesson lesson) -> Result<Lesson> {
        // These are the algorithms that fall back on other rules than the page states.
        if (const Warnings& warnings = lesson.pages.front().warnings; algorithm.reads.heuristic && !warnings.empty()) {
            return failure(name + ": this would not be the exercise that it says it is, because " + warnings.front());
        }
        if (lesson.questions().empty()) {
            return failure(name + ": the search takes no step, so there is nothing to ask");
        }
        return lesson;
    });
}

Result<std::vector<Handout>> writeHomework(const Lesson& original, const HomeworkPlan& plan, TaskMonitor* monitor) {
    auto handouts = handoutsOf(plan);
    if (!handouts) {
        return handouts;
    }
    std::vector<Lesson> variants;
    Result<> done;
    for (std::size_t i = 0; done && i < handouts->size(); ++i) {
        done = checkIsFree((*handouts)[i], original, plan.replaces)
                   .and_then([&] { return variantOf(original, (*handouts)[i].student, plan.seed, monitor); })
                   .map([&](Lesson variant) { variants.push_back(std::move(variant)); });
    }
    std::map<std::string, std::string> studentsByAnswers;
    for (std::size_t i = 0; done && i < variants.size(); ++i) {
        Handout& handout = (*handouts)[i];
        const auto [first, isNew] = studentsByAnswers.emplace(variants[i].answersText(), handout.student);
        handout.twin = isNew ? "" : first->second;
        done = write(handout, variants[i], plan.keyFormat);
    }
    return done.map([&] { return std::move(*handouts); });
}

} // namespace sightline
