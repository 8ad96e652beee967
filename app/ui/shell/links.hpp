#pragma once

#include "ui/shell/editor.hpp"

// The samples and lessons by the names that a link to the browser's editor gives them, as in "lesson=a-star&page=3".
namespace sightline::ui {

struct SampleEntry {
    std::string name;
    std::string title;
    std::function<Result<LoadedMap>()> load;
    bool isFromPaper = false;
    /// What to do once it is open, if anything.
    std::function<void(Editor&)> arrange{};
};

/// In the menu's order.
const std::vector<SampleEntry>& sampleEntries();
void openSample(Editor& editor, const SampleEntry& sample);

/// Begins to open what it names, or says why it cannot. An empty link does nothing.
void followLink(Editor& editor, std::string_view link);
/// Empty unless a sample or a built-in lesson is open.
std::string linkTo(const OpenMap& map);

} // namespace sightline::ui
