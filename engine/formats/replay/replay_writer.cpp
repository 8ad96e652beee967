#include "formats/algorithm_fields.hpp"
#include "formats/replay/bookmark_fields.hpp"
#include "formats/replay/page_fields.hpp"
#include "formats/text.hpp"
#include "platform/files.hpp"
#include "script/operation_json.hpp"

namespace sightline {

namespace {

Json lessonJson(const LessonSettings& settings) {
    Json object = Json::object();
    for (const auto& [key, text] : {std::pair{"next", &settings.next}, {"student", &settings.student}}) {
        if (!text->empty()) {
            object[key] = *text;
        }
    }
    addParts(object, "hide", settings.hidden);
    addFlag(object, "textbook", settings.isTextbook, true);
    return object;
}

} // namespace

std::string replayScriptText(const ReplayScript& script) {
    Json header = headerJson();
    header.update({{"map", script.map}, {"map_hash", script.mapHash}, {"made_by", SIGHTLINE_VERSION}});
    if (!script.title.empty()) {
        header["title"] = script.title;
    }
    if (const Json lesson = lessonJson(script.lesson); !lesson.empty()) {
        header["lesson"] = lesson;
    }
    if (script.bookmark) {
        header["report"] = bookmarkJson(*script.bookmark);
    }
    std::string text = oneLine(header) + '\n';
    for (const Operation& operation : script.operations) {
        Json object = operationJson(operation);
        if (const auto* plan = std::get_if<op::Plan>(&operation.action); plan != nullptr && plan->algorithm) {
            addAlgorithmChoice(object, *plan->algorithm);
        }
        if (operation.page) {
            addPage(object, *operation.page);
        }
        text += oneLine(object) + '\n';
    }
    return text;
}

std::filesystem::path mapPathOfRecording(const std::filesystem::path& script, std::size_t index) {
    const std::string number = index > 0 ? '-' + std::to_string(index + 1) : "";
    return realPath(script).replace_extension(".recorded" + number + std::string(mapFileEnding));
}

Result<> saveRecording(std::span<const MapFile> maps, ReplayScript script, const std::filesystem::path& path) {
    const std::filesystem::path firstPath = mapPathOfRecording(path);
    script.map = firstPath.filename().string();
    script.mapHash = hashOfText(mapFileText(maps.front(), realPath(firstPath).parent_path()));
    std::size_t rebuilds = 0;
    for (Operation& operation : script.operations) {
        if (auto* rebuild = std::get_if<op::Rebuild>(&operation.action)) {
            rebuild->map = mapPathOfRecording(path, ++rebuilds).filename().string();
        }
    }
    Result<> saved;
    for (std::size_t index = 0; saved && index < maps.size(); ++index) {
        saved = saveMapFile(maps[index], mapPathOfRecording(path, index));
    }
    return saved.and_then([&] { return writeFileAtomically(path, replayScriptText(script)); });
}

} // namespace sightline
