#include "formats/text.hpp"
#include "platform/system.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"
#include "ui/shell/commands.hpp"
#include "ui/widgets/icons.hpp"

#include <fmt/format.h>

namespace sightline::ui {
namespace {

void drawLessonList(Editor& editor) {
    boldText("A course on search");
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
        "Or teach from this map. Space plays its search, F6 makes a quiz of it, F7 adds this step to a lesson of "
        "your own, and F5 suits a projector.");
}

/// On a plate of its own.
void drawFormula(const std::string& formula) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const std::string lines = wrapped(formula, width - em());
    const float height = ImGui::CalcTextSize(lines.c_str()).y + em(0.7F);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + width, corner.y + height},
                                              ImGui::GetColorU32(ImGuiCol_FrameBg), em(0.25F));
    ImGui::SetCursorScreenPos({corner.x + em(0.5F), corner.y + em(0.35F)});
    text(lines);
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy({width, height});
}

void drawPageWords(const PageScript& page) {
    if (!page.heading.empty()) {
        ImGui::PushFont(fontOf(Font::Bold));
        paragraph(page.heading);
        ImGui::PopFont();
    }
    for (const std::string_view part : split(page.words, '\n')) {
        if (!part.empty()) {
            paragraph(part);
            ImGui::Spacing();
        }
    }
    if (!page.formula.empty()) {
        drawFormula(page.formula);
        ImGui::Spacing();
    }
    if (!page.task.empty()) {
        text(icon::idea, ImGui::GetColorU32(ImGuiCol_CheckMark));
        ImGui::SameLine();
        paragraph(page.task, ImGui::GetColorU32(ImGuiCol_CheckMark));
        ImGui::Spacing();
    }
}

void drawLessonEnd(Editor& editor, const Lesson& lesson) {
    const Score score = editor.map().answers->scoreOn(lesson.questions());
    if (score.questions == 0) {
        return;
    }
    ImGui::Separator();
    dimParagraph(fmt::format("In this lesson you have answered {} of {} questions, and got {} right at the first try.",
                             score.answered, score.questions, score.right));
    if (editor.map().isHomework() && button("Save my answers...")) {
        saveAnswersAs(editor);
    }
}

} // namespace

void drawLessonPanel(Editor& editor) {
    const OpenMap& map = editor.map();
    const std::shared_ptr<const Lesson> lesson = map.lesson;
    if (!lesson) {
        drawDraftPanel(editor);
        drawLessonList(editor);
        return;
    }
    const std::string& student = lesson->source.script.lesson.student;
    dimParagraph(lesson->title + (student.empty() ? "" : ", for " + student));
    const bool isLast = map.page + 1 == lesson->pages.size();
    toolButton(editor, CommandId::PreviousPage, true);
    toolButton(editor,
               isLast && !lesson->source.script.lesson.next.empty() ? CommandId::NextLesson : CommandId::NextPage,
               true);
    ImGui::AlignTextToFramePadding();
    dimText(fmt::format("  {} of {}", map.page + 1, lesson->pages.size()));
    // A page of text alone has a column in the middle, but the buttons stay where they are on every other.
    const float width = std::min(em(36), ImGui::GetContentRegionAvail().x);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::round((ImGui::GetContentRegionAvail().x - width) / 2));
    // Each page has a scroll position of its own.
    ImGui::BeginChild(fmt::format("{} {}", lesson->title, map.page).c_str(), {width, 0});
    drawPageWords(lesson->pages[map.page].script);
    drawQuizPanel(editor);
    if (isLast) {
        drawLessonEnd(editor, *lesson);
    }
    ImGui::EndChild();
}

void drawDraftPanel(Editor& editor) {
    if (!editor.draft) {
        return;
    }
    LessonDraft draft = *editor.draft;
    bool isChanged = false;
    boldText("Your lesson");
    if (const auto title = textField("title", draft.title, 0.2F)) {
        draft.title = *title;
        isChanged = true;
    }
    for (std::size_t i = 0; i < draft.pages.size(); ++i) {
        const PageScript& page = draft.pages[i].script;
        ImGui::PushID(static_cast<int>(i));
        const bool isDeleted = draft.pages.size() > 1 && iconButton(icon::trash, "Delete this page");
        if (draft.pages.size() > 1) {
            ImGui::SameLine();
        }
        if (row(fmt::format("{}  {}", i + 1, page.heading.empty() ? split(page.words, '\n').front() : page.heading),
                false)) {
            editPage(editor, i);
        }
        ImGui::PopID();
        if (isDeleted) {
            draft.pages.erase(draft.pages.begin() + static_cast<std::ptrdiff_t>(i));
            isChanged = true;
        }
    }
    if (isChanged) {
        editor.notifyIfFailed(changeDraft(editor, draft));
    }
    if (button("Add a page")) {
        addPage(editor);
    }
    ImGui::SameLine();
    if (!draft.pages.empty() && button("Try it")) {
        openFile(editor, draft.path);
    }
    ImGui::SameLine();
    if (button("Finish")) {
        editor.draft.reset();
    }
    dimParagraph(isInBrowser ? "Finish downloads the lesson."
                             : "Every change is saved at once, to " + draft.path.filename().string() + '.');
    ImGui::Separator();
}

} // namespace sightline::ui
