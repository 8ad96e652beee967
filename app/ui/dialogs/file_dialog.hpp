#pragma once

#include <sightline/result.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

namespace sightline::ui {

/// A modal browser for choosing a file to open or to write.
class FileDialog {
public:
    struct Request {
        std::string title;
        /// The names to list, in lower case. When saving, the first is added to a name that lacks it.
        std::vector<std::string> endings;
        /// A folder when opening, and a suggested file when saving.
        std::filesystem::path start;
        bool isSaving = false;
        std::function<void(const std::filesystem::path&)> onChosen;
        /// If it refuses a file, the dialog says why and stays open.
        std::function<Result<>(const std::filesystem::path&)> check{};
        /// Draws further fields, above the name.
        std::function<void()> drawOptions{};
    };

    explicit FileDialog(Request request);

    /// Returns false once it has closed. If a file was chosen, `chosen()` then has it.
    bool draw(bool isCancelled);
    [[nodiscard]] const std::optional<std::filesystem::path>& chosen() const { return chosen_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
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
    void drawEntries();
    void confirm();

    Request request_;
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
