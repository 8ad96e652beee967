#pragma once

#include <sightline/result.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

namespace sightline {

/// What the editor remembers from one run to the next.
struct Settings {
    /// Pane sizes, the interface's scale and the like, by name. A switch is 0 or 1.
    std::map<std::string, double> values;
    /// Newest first.
    std::vector<std::filesystem::path> recentFiles;

    void noteRecent(const std::filesystem::path& path);

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// The defaults if there is no such file.
Result<Settings> loadSettings(const std::filesystem::path& file);
/// Keeps the keys that it does not know, and leaves alone a file that it cannot read.
Result<> saveSettings(const Settings& settings, const std::filesystem::path& file);

} // namespace sightline
