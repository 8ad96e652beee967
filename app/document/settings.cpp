#include "document/settings.hpp"

#include "formats/text.hpp"
#include "platform/files.hpp"
#include "script/json_writer.hpp"

namespace sightline {
namespace {

namespace fs = std::filesystem;

Result<Json> readSettingsJson(const fs::path& file) {
    if (std::error_code ignored; !fs::exists(file, ignored)) {
        return Json{{"format", "sightline-settings"}, {"version", 1}};
    }
    return readTextFile(file).and_then([&](const std::string& text) {
        auto json = parseJson(text);
        return json ? std::move(json) : failure(file.string(), json.error());
    });
}

} // namespace

void Settings::noteRecent(const fs::path& path) {
    constexpr std::size_t mostRecent = 10;
    const fs::path file = absolutePath(path);
    std::erase(recentFiles, file);
    recentFiles.insert(recentFiles.begin(), file);
    recentFiles.resize(std::min(recentFiles.size(), mostRecent));
}

Result<Settings> loadSettings(const fs::path& file) {
    return readSettingsJson(file).and_then([&](const Json& json) {
        auto read = catchJsonFault([&] {
            JsonObject object({json, ""});
            Settings settings;
            object.read("interface", settings.values);
            for (const JsonValue& path : object.itemsOf("recent")) {
                settings.recentFiles.emplace_back(path.text());
            }
            return settings;
        });
        return read ? std::move(read) : failure(file.string(), read.error());
    });
}

Result<> saveSettings(const Settings& settings, const fs::path& file) {
    return loadSettings(file)
        .and_then([&](const Settings&) { return readSettingsJson(file); })
        .and_then([&](Json json) {
            json["interface"] = toJson(settings.values);
            json["recent"] = Json::array();
            for (const fs::path& path : settings.recentFiles) {
                json["recent"].push_back(path.string());
            }
            std::error_code ignored;
            fs::create_directories(file.parent_path(), ignored);
            return writeFileAtomically(file, laidOut(json));
        });
}

} // namespace sightline
