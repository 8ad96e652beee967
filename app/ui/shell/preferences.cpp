#include "ui/shell/preferences.hpp"

#include "platform/files.hpp"

#include <cmath>

namespace sightline::ui {
namespace {

std::filesystem::path settingsFile() {
    return configFolder() / "settings.json";
}

} // namespace

void Preferences::forEachSetting(const auto& visitSwitch, const auto& visitNumber) {
    visitSwitch("light_theme", appearance.isLight);
    visitNumber("scale", appearance.scale, 0.75F, 3.0F);
    const auto visitChoice = [&]<class Choice>(const std::string& name, Choice& choice, Choice last) {
        auto number = static_cast<float>(choice);
        visitNumber(name, number, 0.0F, static_cast<float>(last));
        choice = static_cast<Choice>(std::lround(number));
    };
    visitChoice("workspace", workspace, WorkspaceKind::Teach);
    // Debug's names have no prefix, because version 1.0 had only that workspace and saved its panes so.
    constexpr std::array prefixes{"design_", "", "teach_"};
    for (std::size_t i = 0; i < prefixes.size(); ++i) {
        const std::string prefix = prefixes[i];
        auto& [layers, left, right, bottom] = arrangements_[i];
        for (const auto& [name, pane] : {std::pair{"left", &left}, {"right", &right}, {"bottom", &bottom}}) {
            visitSwitch(prefix + name + "_pane", pane->isShown);
            visitNumber(prefix + name + "_pane_size", pane->size, 8.0F, 45.0F);
        }
        for (const auto& [name, isShown] : {std::pair{"regions", &layers.regions},
                                            {"nodes", &layers.nodes},
                                            {"offsets", &layers.offsets},
                                            {"edges", &layers.edges},
                                            {"search", &layers.search},
                                            {"route", &layers.route},
                                            {"old_route", &layers.oldRoute},
                                            {"gap", &layers.tightestGap},
                                            {"others", &layers.otherAgents},
                                            {"scenery", &layers.scenery},
                                            {"see_through", &layers.seeThrough},
                                            {"heat", &layers.heat}}) {
            visitSwitch(prefix + "layer_" + name, *isShown);
        }
        visitChoice(prefix + "edge_colouring", layers.edgeColouring, EdgeColouring::Rate);
    }
}

std::map<std::string, double> Preferences::values() {
    std::map<std::string, double> all;
    forEachSetting(
        [&](const std::string& name, bool value) { all[name] = value ? 1 : 0; },
        [&](const std::string& name, float value, float, float) { all[name] = std::round(value * 1000.0) / 1000; });
    return all;
}

Result<> Preferences::updateFile(const std::function<void(Settings&)>& change) {
    // Starting from the file keeps whatever another editor has written to it since.
    const auto onDisk = loadSettings(settingsFile());
    settings_ = onDisk.value_or(settings_);
    change(settings_);
    if (!onDisk) {
        // A file that cannot be read is left for the user to repair.
        return {};
    }
    if (const auto saved = saveSettings(settings_, settingsFile()); !saved) {
        return failure("The settings are not kept", saved.error());
    }
    return {};
}

Result<> Preferences::load() {
    const auto loaded = loadSettings(settingsFile());
    settings_ = loaded.value_or(Settings{});
    const std::map<std::string, double>& given = settings_.values;
    forEachSetting(
        [&](const std::string& name, bool& value) {
            if (given.contains(name)) {
                value = given.at(name) != 0;
            }
        },
        [&](const std::string& name, float& value, float least, float most) {
            if (given.contains(name)) {
                value = static_cast<float>(std::clamp<double>(given.at(name), least, most));
            }
        });
    stored_ = values();
    if (!loaded) {
        return failure("The settings are not used", loaded.error());
    }
    return {};
}

Result<> Preferences::store() {
    const std::map<std::string, double> now = values();
    const std::map<std::string, double> before = std::exchange(stored_, now);
    if (now == before) {
        return {};
    }
    // Only what the user changed is written, so that the scale goes on following the screen until they choose one.
    return updateFile([&](Settings& settings) {
        for (const auto& [name, value] : now) {
            if (before.at(name) != value) {
                settings.values[name] = value;
            }
        }
    });
}

void Preferences::followScreen(float scale) {
    if (!settings_.values.contains("scale")) {
        appearance.scale = scale;
        stored_["scale"] = values().at("scale");
    }
}

Result<> Preferences::rememberFile(const std::filesystem::path& path) {
    return updateFile([&](Settings& settings) { settings.noteRecent(path); });
}

} // namespace sightline::ui
