#include "ui/shell/links.hpp"

#include "analysis/experiment_maps.hpp"
#include "script/words.hpp"
#include "ui/shell/actions.hpp"

#include <fmt/format.h>

namespace sightline::ui {
namespace {

/// "a-star" for 04-a-star.jsonl. A link leaves out the number, which changes when a lesson is added.
std::string linkNameOf(const std::filesystem::path& lessonFile) {
    return lessonFile.stem().string().substr(3);
}

Result<> followToSample(Editor& editor, const std::string& name) {
    std::vector<std::string> names;
    for (const SampleEntry& sample : sampleEntries()) {
        if (names.emplace_back(sample.name) == name) {
            openSample(editor, sample);
            return {};
        }
    }
    return failure(fmt::format("there is no sample {}; there are {}", quote(name), fmt::join(names, ", ")));
}

Result<> followToLesson(Editor& editor, const std::string& name, const std::string& page) {
    const long long number = parseInteger(page).value_or(0);
    if (number < 1 || number > 100000) {
        return failure(quote(page) + " is not a page number");
    }
    std::vector<std::string> names;
    for (const Sample& lesson : lessons()) {
        if (names.emplace_back(linkNameOf(lesson.fileName)) == name || parseInteger(name) == std::ssize(names)) {
            openLesson(editor, lesson, static_cast<std::size_t>(number - 1));
            return {};
        }
    }
    return failure(fmt::format("there is no lesson {}; there are {}", quote(name), fmt::join(names, ", ")));
}

} // namespace

const std::vector<SampleEntry>& sampleEntries() {
    static const std::vector<SampleEntry> all = [] {
        std::vector<SampleEntry> entries;
        for (const Sample& sample : samples()) {
            entries.push_back(
                {lowerCase(sample.title), std::string(sample.title), [sample] { return loadSample(sample); }});
        }
        entries.push_back({"meadow", "Meadow, a tile game", [] { return meadowMap(samplesFolder()); }, false,
                           [](Editor& editor) {
                               editor.map().interaction.choose("Send");
                               editor.switchTo(WorkspaceKind::Design);
                           }});
        entries.push_back({"continents", "Continents", [] { return continentsMap(); }, true});
        for (const int blocks : yardBlocks) {
            const int corners = 4 * blocks + 1;
            entries.push_back({fmt::format("yard-{}", corners), fmt::format("Yard, with {} corners", corners),
                               [blocks] { return yardMap(blocks); }, true});
        }
        return entries;
    }();
    return all;
}

void openSample(Editor& editor, const SampleEntry& sample) {
    const auto open = [load = sample.load](TaskMonitor* monitor) { return openUnsaved(load(), monitor); };
    openInBackground(editor, sample.title, open, [&editor, sample] {
        editor.map().sampleName = sample.name;
        if (sample.arrange) {
            sample.arrange(editor);
        }
    });
}

void followLink(Editor& editor, std::string_view link) {
    // Other keys are passed over, since mail programs and course sites add their own.
    std::map<std::string, std::string> given{{"page", "1"}};
    for (const std::string_view pair : split(link, '&')) {
        if (const auto parts = split(pair, '='); parts.size() == 2) {
            given[lowerCase(parts[0])] = lowerCase(parts[1]);
        }
    }
    Result<> followed;
    if (given.contains("lesson")) {
        followed = followToLesson(editor, given["lesson"], given["page"]);
    } else if (given.contains("sample")) {
        followed = followToSample(editor, given["sample"]);
    }
    if (!followed) {
        editor.notify("The link cannot be followed: " + followed.error().message + '.', true);
    }
}

std::string linkTo(const OpenMap& map) {
    if (map.lesson && map.lesson->source.isBuiltIn) {
        return fmt::format("lesson={}&page={}", linkNameOf(map.lesson->source.path), map.page + 1);
    }
    return map.sampleName.empty() ? "" : "sample=" + map.sampleName;
}

} // namespace sightline::ui
