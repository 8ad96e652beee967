#pragma once

#include "teaching/lesson.hpp"

namespace sightline {

struct DraftPage {
    PageScript script;
    /// The replans that lead to the page, of which the last is its own.
    Timeline timeline;
    std::size_t step = 0;

    /// An empty page at the moment that is shown.
    static DraftPage at(const Debugger& debugger);
};

/// A lesson that is being written in the editor, a page at a time.
struct LessonDraft {
    std::filesystem::path path;
    std::string title;
    std::vector<DraftPage> pages{};

    /// Writes the script, and its maps beside it, unless a page would not open. There must be a page.
    [[nodiscard]] Result<> save() const;
};

} // namespace sightline
