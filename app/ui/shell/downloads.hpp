#pragma once

#include "ui/shell/editor.hpp"

namespace sightline::ui {

/// Only in a browser: hands the user what they have saved.
class Downloads {
public:
    /// Call after each frame, with the files that were written in it.
    Result<> update(const Editor& editor, std::span<const std::filesystem::path> written);
    /// Whether there is a lesson that the user will get once it is finished.
    [[nodiscard]] bool isHoldingLesson() const { return !lesson_.empty(); }

private:
    using Files = std::vector<std::filesystem::path>;

    void noteInputsOf(const LoadedMap& map);
    [[nodiscard]] Files inputsOf(const std::filesystem::path& savedMap) const;
    [[nodiscard]] Result<> download(const Files& saved) const;

    Files saved_;
    Files lesson_;
    /// By the path of each mesh that has been open.
    std::map<std::filesystem::path, Files> inputs_;
};

} // namespace sightline::ui
