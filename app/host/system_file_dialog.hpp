#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

namespace sightline::host {

struct FileQuestion {
    std::string title;
    /// The names to list, in lower case. When saving, the first is added to a name that lacks it.
    std::vector<std::string> endings;
    /// A folder when opening, and a suggested file when saving.
    std::filesystem::path start;
    bool isSaving = false;
};

/// The desktop's own dialog for choosing a file. It closes when this is destroyed.
class SystemFileDialog {
public:
    struct Answer {
        /// Empty if the user cancelled. A browser hands files over as the window's events instead.
        std::filesystem::path chosen{};
        /// There turned out to be no such dialog.
        bool hasFailed = false;
    };

    /// Whether it is worth trying. A browser has one only for opening.
    static bool mayExist(bool isSaving);
    /// The window must be open.
    static std::unique_ptr<SystemFileDialog> show(const FileQuestion& question);

    SystemFileDialog() = default;
    SystemFileDialog(const SystemFileDialog&) = delete;
    SystemFileDialog(SystemFileDialog&&) = delete;
    SystemFileDialog& operator=(const SystemFileDialog&) = delete;
    SystemFileDialog& operator=(SystemFileDialog&&) = delete;
    virtual ~SystemFileDialog() = default;

    /// Nothing while the user is still choosing. Call it in each frame.
    virtual std::optional<Answer> poll() = 0;
};

} // namespace sightline::host
