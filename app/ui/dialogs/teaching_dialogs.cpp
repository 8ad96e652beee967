// The dialogs in which a lecturer writes a page, and sets homework.
#include "formats/text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"

#include <imgui_stdlib.h>

namespace sightline::ui {
namespace {

void lineField(const char* name, const char* hint, std::string& value) {
    fieldName(name, 0.16F);
    ImGui::PushID(name);
    ImGui::InputTextWithHint("##line", hint, &value);
    ImGui::PopID();
    noteShown(std::string(name) + ": " + value);
    needLetters(value);
}

void linesField(const char* name, std::string& value, float lines) {
    fieldName(name, 0.16F);
    ImGui::PushID(name);
    ImGui::InputTextMultiline("##lines", &value, {-1, em(lines)});
    ImGui::PopID();
    noteShown(std::string(name) + ": " + value);
    needLetters(value);
}

void countField(std::string_view name, std::size_t& count) {
    const auto shown = static_cast<double>(count);
    count = static_cast<std::size_t>(
        std::clamp<double>(numberField(name, shown).value_or(shown), 1, QuizScript::mostSteps));
}

void drawHiddenParts(Parts& hidden) {
    ImGui::AlignTextToFramePadding();
    dimText("hide");
    for (const Part part : {Part::Map, Part::Search, Part::Tables, Part::Timeline, Part::Code}) {
        ImGui::SameLine(part == Part::Map ? 0.16F * ImGui::GetWindowWidth() + em(0.4F) : 0);
        if (bool isHidden = hidden.contains(part);
            checkbox(std::string(partNames[static_cast<std::size_t>(part)]).c_str(), isHidden) &&
            hidden.erase(part) == 0) {
            hidden.insert(part);
        }
    }
}

void drawQuizFields(PageScript& script, const AlgorithmInfo& algorithm) {
    constexpr std::size_t usualSteps = 3;
    if (bool hasQuiz = script.quiz.has_value(); checkbox("Quiz: click what comes next", hasQuiz)) {
        script.quiz = hasQuiz ? std::optional(QuizScript{usualSteps}) : std::nullopt;
    }
    if (!script.quiz) {
        return;
    }
    ImGui::SameLine();
    if (bool asks = !script.quiz->values.empty(); checkbox("and type its values", asks)) {
        script.quiz->values.assign(algorithm.quiz.values.begin(),
                                   asks ? algorithm.quiz.values.end() : algorithm.quiz.values.begin());
    }
    countField("for this many steps", script.quiz->steps);
}

Result<> keepPage(Editor& editor, PageEdit edit, LessonDraft draft) {
    if (edit.page.script.quiz && edit.page.step >= edit.page.timeline.end().step) {
        return failure("the search has ended here, so a quiz has nothing to ask; cancel, and step back first");
    }
    edit.page.script.highlights.clear();
    for (const std::string_view label : split(edit.highlights, ';')) {
        if (!label.empty()) {
            edit.page.script.highlights.emplace_back(label);
        }
    }
    (edit.index ? draft.pages[*edit.index] : draft.pages.emplace_back()) = edit.page;
    return changeDraft(editor, std::move(draft));
}

/// Returns whether the dialog is done with.
bool drawPageFields(Editor& editor, PageEdit& edit, const LessonDraft& draft) {
    PageScript& script = edit.page.script;
    const Replan& replan = *edit.page.timeline.at(edit.page.timeline.size() - 1);
    dimText(std::string(replan.algorithm().info().title) + ", step " + std::to_string(edit.page.step));
    lineField("heading", "The idea's name", script.heading);
    linesField("text", script.words, 7);
    dimParagraph("A figure in braces is filled in: {cost}, {expanded}, {F next}, {G 2,3}, {rhs n7}.");
    lineField("formula", "F = G + H = {G next} + {H next} = {F next}", script.formula);
    lineField("try", "Something for the student to do", script.task);
    lineField("highlight", "(2, 3); n7; next", edit.highlights);
    drawHiddenParts(script.hidden);
    drawQuizFields(script, replan.algorithm().info());
    if (!edit.problem.empty()) {
        paragraph(sentence(edit.problem), warningColour());
    }
    if (button(edit.index ? "Change the page" : "Add the page", em(8))) {
        const Result<> kept = keepPage(editor, edit, draft);
        if (kept) {
            return true;
        }
        // The line is one of a file that the author has not seen.
        const std::string& message = kept.error().message;
        edit.problem = message.substr(message.starts_with("line ") ? message.find(": ") + 2 : 0);
    }
    ImGui::SameLine();
    // Escape would throw away what has been typed.
    return button("Cancel", em(6)) || (editor.frame.isEscapePressed && script.words.empty());
}

/// Returns whether the dialog is done with.
bool drawHomeworkFields(Editor& editor) {
    HomeworkPlan& plan = editor.dialogs.homework;
    const bool variesLesson = editor.map().lesson && !editor.map().lesson->source.isBuiltIn;
    paragraph(variesLesson
                  ? "Each student gets a variant of this lesson, and you get its answer key."
                  : "Each student gets a variant of this map, on which to carry out " +
                        std::string(editor.workspace().algorithm().title) + " by hand. You get its answer key.");
    linesField("students", plan.students, 8);
    dimParagraph("One name on each line.");
    if (!variesLesson) {
        countField("steps to carry out", editor.dialogs.exerciseSteps);
    }
    const auto seed = static_cast<double>(plan.seed);
    plan.seed = static_cast<std::uint64_t>(std::clamp(numberField("seed", seed).value_or(seed), 0.0, 1e9));
    if (bool isCsv = plan.keyFormat == KeyFormat::Csv; checkbox("Keys as CSV, rather than Markdown", isCsv)) {
        plan.keyFormat = isCsv ? KeyFormat::Csv : KeyFormat::Markdown;
    }
    ImGui::BeginDisabled(trimmed(plan.students).empty());
    const bool makes = button("Make...", em(6));
    ImGui::EndDisabled();
    ImGui::SameLine();
    editor.dialogs.showsHomework = !button("Cancel", em(6)) && !editor.frame.isEscapePressed && !makes;
    if (makes) {
        browseAndMakeHomework(editor);
    }
    return !editor.dialogs.showsHomework;
}

} // namespace

void drawPageDialog(Editor& editor) {
    std::optional<PageEdit>& edit = editor.dialogs.pageEdit;
    bool isDone = true;
    modal("A page of the lesson", 38,
          [&] { return isDone = !edit || !editor.draft || drawPageFields(editor, *edit, *editor.draft); });
    if (isDone) {
        edit.reset();
    }
}

void drawHomeworkDialog(Editor& editor) {
    modal("Homework", 28, [&] { return drawHomeworkFields(editor); });
}

} // namespace sightline::ui
