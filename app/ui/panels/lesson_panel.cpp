#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"
#include "ui/shell/commands.hpp"

#include <fmt/format.h>

namespace sightline::ui {

void drawLessonPanel(Editor& editor) {
    const OpenMap& map = editor.map();
    if (!map.lesson) {
        boldText("Lessons");
        for (const Sample& lesson : lessons()) {
            const auto number = static_cast<int>(&lesson - lessons().data() + 1);
            ImGui::PushID(number);
            if (wrappedRow(std::to_string(number).c_str(), ImGui::GetColorU32(ImGuiCol_TextDisabled), lesson.title,
                           false)) {
                openLesson(editor, lesson);
            }
            ImGui::PopID();
        }
        dimParagraph(
            "Or teach from this map: Space plays its search, F6 makes a quiz of it, and F5 makes everything larger.");
        return;
    }
    ImGui::PushFont(fontOf(Font::Bold));
    paragraph(map.lesson->title);
    ImGui::PopFont();
    toolButton(editor, CommandId::PreviousPage, true);
    toolButton(editor, CommandId::NextPage, true);
    valueRow("", fmt::format("{} of {}", map.page + 1, map.lesson->pages.size()));
    paragraph(map.lesson->pages[map.page].script.words);
    ImGui::Spacing();
    drawQuizPanel(editor);
}

void drawQuizPanel(Editor& editor) {
    const std::optional<Quiz>& quiz = editor.workspace().quiz;
    if (!quiz || !section("Quiz")) {
        return;
    }
    if (editor.session().debugger().isAtResult()) {
        paragraph("This search is over. Shift+← goes back to its start.");
    } else {
        paragraph(editor.workspace().algorithm().quiz.question);
    }
    if (quiz->answerCount() > 0) {
        paragraph(quiz->feedback(), quiz->wasRight() ? successColour() : warningColour());
        valueRow("Right", fmt::format("{} of {}", quiz->rightCount(), quiz->answerCount()));
    }
}

} // namespace sightline::ui
