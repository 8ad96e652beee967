#include "ui/panels/panels.hpp"
#include "ui/widgets/icons.hpp"

namespace sightline::ui {
namespace {

ImU32 colourOf(Severity severity) {
    if (severity == Severity::Error) {
        return warningColour();
    }
    if (severity == Severity::Warning) {
        return packed(symbolOf(Ink::Open).colour);
    }
    return ImGui::GetColorU32(ImGuiCol_TextDisabled);
}

/// Each click goes on to the next of its places.
void flyToNextPlace(Editor& editor, const Problem& problem) {
    std::vector<Vec3>& marked = editor.focus().marked;
    if (marked.size() == problem.places.size() && std::ranges::find(marked, problem.places.front()) != marked.end()) {
        std::ranges::rotate(marked, marked.begin() + 1);
    } else {
        marked = problem.places;
    }
    editor.workspace().bringIntoView(marked.front());
}

} // namespace

void drawProblemsPanel(Editor& editor) {
    if (!section("Problems")) {
        return;
    }
    const std::vector<Problem>& problems = editor.workspace().analysis().problems();
    if (problems.empty()) {
        paragraph(std::string(icon::check) + "  None found.", successColour());
    }
    std::optional<Problem> toFix;
    for (const Problem& problem : problems) {
        ImGui::PushID(static_cast<int>(&problem - problems.data()));
        const char* mark = problem.severity == Severity::Note ? icon::note : icon::warning;
        if (wrappedRow(mark, colourOf(problem.severity), sentence(withoutCoordinates(problem.words)), false) &&
            !problem.places.empty()) {
            flyToNextPlace(editor, problem);
        }
        if (!problem.places.empty()) {
            tooltip(problem.places.size() > 1 ? "Click to fly to each place in turn." : "Click to fly there.");
        }
        if (problem.fix) {
            ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(1.3F));
            if (button(problem.remedy.c_str())) {
                toFix = problem;
            }
        }
        ImGui::PopID();
    }
    if (toFix) {
        editor.focus().marked.clear();
        editor.session().edit(toFix->remedy, toFix->fix);
    }
}

} // namespace sightline::ui
