#pragma once

#include "host/system_file_dialog.hpp"

#include <sightline/result.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

namespace sightline::ui {

/// Asks for a file to open or to write: with the desktop's own dialog where there is one, and otherwise with a list of
/// its own. A browser saves by downloading, so there it asks only for a name.
class FileDialog {
public:
    enum class Kind : std::uint8_t { Usual, BuiltIn };

    struct Request : host::FileQuestion {
        std::function<void(const std::filesystem::path&)> onChosen;
        /// If it refuses a file, the dialog says why and stays open.
        std::function<Result<>(const std::filesystem::path&)> check{};
        /// Draws further fields, above the name.
        std::function<void()> drawOptions{};
    };

    explicit FileDialog(Request request, Kind kind = Kind::Usual);

    /// Returns false once it has closed. If a file was chosen, `chosen()` then has it.
    bool draw(bool isCancelled);
    [[nodiscard]] const std::optional<std::filesystem::path>& chosen() const { return chosen_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// While it is, frames must keep coming.
    [[nodiscard]] bool isWaitingForSystem() const { return system_ != nullptr; }
    [[nodiscard]] const Request& request() const { return request_; }

private:
    struct Entry {
        bool isFile = false;
        std::string name;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    void enter(const std::filesystem::path& folder);
    /// Returns whether the dialog is done with.
    bool drawContents();
    bool drawOptionsFirst();
    bool waitForSystem();
    void drawEntries();
    void confirm();

    Request request_;
    bool usesSystem_ = false;
    /// Null until it is shown.
    std::unique_ptr<host::SystemFileDialog> system_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string name_;
    std::string problem_;
    /// The file that the user has been warned is about to be replaced.
    std::filesystem::path warnedOf_;
    std::optional<std::filesystem::path> chosen_;
    bool wantsFocus_ = true;
};

} // namespace sightline::ui
