#pragma once

#include "analysis/wording.hpp"
#include "ui/widgets/shown_words.hpp"
#include "ui/widgets/theme.hpp"

#include <functional>

// ImGui reads "%" in text as a format, and "##" in a label as an id. Names are safe in these, but for the labels of
// `section`, `button`, `checkbox`, `iconButton` and `modal`.
namespace sightline::ui {

/// Lengths in the interface are multiples of the font's height, so that they follow its scale.
inline float em(float count = 1) {
    return count * ImGui::GetFontSize();
}

/// Breaks lines at spaces only. ImGui would also break "0.15" at its point.
std::string wrapped(std::string_view words, float width);

void text(std::string_view words);
void text(std::string_view words, ImU32 colour);
void dimText(std::string_view words);
void boldText(std::string_view words);
/// With no colour, in the text's own.
void paragraph(std::string_view words, std::optional<ImU32> colour = {});
void dimParagraph(std::string_view words);
/// A dim name on the left, and a value on the right.
void valueRow(std::string_view name, std::string_view value);
/// A row of a table of three columns.
void comparisonRow(std::string_view name, std::string_view first, std::string_view second);
/// The row of headings of a sortable table. Returns the column that it is sorted by, and whether that is descending.
std::pair<int, bool> sortableHeadings();
/// Calls `draw` for each of a table's rows that is in view, in the row's first cell.
void forEachRowInView(std::size_t count, const std::function<void(std::size_t)>& draw);
/// For the item before it.
void tooltip(std::string_view words);

/// A heading that folds. Returns whether it is open.
bool section(const char* title, bool startsOpen = true);
/// A selectable row, with a dim note at its right. The caller pushes an id.
bool row(std::string_view words, bool isSelected, float indent = 0, std::string_view note = "");
/// The same for text of several lines, after an icon.
bool wrappedRow(const char* icon, ImU32 iconColour, std::string_view words, bool isSelected);
bool button(const char* label, float width = 0);
bool checkbox(const char* label, bool& value);
bool iconButton(const char* icon, std::string_view help, bool isLit = false);
/// Returns the name that the user has just chosen. An empty name is shown as `emptyName`.
std::optional<std::string> choice(const char* id, const std::string& current, std::span<const std::string> names,
                                  std::string_view emptyName = "");

/// An item of a menu.
bool menuEntry(const char* label, const char* keys = nullptr, bool isOn = false, bool isEnabled = true);

/// A name, with the next item set to fill the rest of the row.
void fieldName(std::string_view name, float nameShare = 0.45F);
/// A name, then a field across the rest of the row. Returns a value once the user has finished entering it.
std::optional<double> numberField(std::string_view name, double value);
std::optional<std::string> textField(std::string_view name, const std::string& value, float nameShare = 0.45F);

/// A dialog in the middle of the window, this many ems wide. `draw` returns whether it is done with.
void modal(const char* title, float width, const std::function<bool()>& draw);

void drawSymbol(ImDrawList& canvas, ImVec2 centre, float size, const Symbol& symbol);
/// As an item of its own, with the next on the same line.
void symbol(const Symbol& symbol);
void swatch(Colour colour);
/// Text on a dark plate, legible over the map. Its bottom middle is at the point.
void drawTag(ImDrawList& canvas, ImVec2 point, std::string_view words, Colour colour);

} // namespace sightline::ui
