#pragma once

#include "session/mesh_watch.hpp"
#include "teaching/lesson.hpp"
#include "tools/interaction.hpp"

#include <set>

namespace sightline::ui {

/// What Verify found, and the moment that it is about.
struct Verification {
    Result<std::string> outcome;
    std::shared_ptr<const Replan> replan;
    std::size_t step = 0;
};

enum class BottomTab : std::uint8_t { Queues, Replans, Crowd };

struct ReplanListState {
    ReplanOrder order;
    /// The timeline's rows, unless a recording has its own.
    std::deque<ReplanRow> rows;
    /// The numbers of the rows that are listed, and what they were worked out from.
    std::vector<std::size_t> listed;
    ReplanOrder listedBy;
    std::pair<std::size_t, const Replan*> listedFrom;
    double listedAt = 0;
    /// The row that was last scrolled to, so that the user can scroll away from it.
    std::optional<std::size_t> scrolledTo;
};

/// What exists once for each open map.
struct OpenMap {
    explicit OpenMap(std::unique_ptr<Session> session)
        : workspace(std::move(session)), interaction(workspace), meshWatch(workspace.session()) {}

    Workspace workspace;
    Interaction interaction;
    MeshWatch meshWatch;
    /// The workspace to open it in, if it calls for one.
    std::optional<WorkspaceKind> wantedKind;
    /// The workspace whose layers it has. Nothing until it is first shown.
    std::optional<WorkspaceKind> shownKind;
    /// What the list of objects is narrowed to, and its groups that are folded.
    std::string objectSearch;
    std::set<std::string> foldedGroups;
    /// What the menu of the right button is about.
    Pick menuPick;
    /// Empty unless it was opened as one.
    std::string sampleName;
    /// Null unless this is a page of one.
    std::shared_ptr<const Lesson> lesson;
    std::size_t page = 0;
    /// The whole lesson's, and what they were when they were last written to disk.
    std::shared_ptr<AnswerSheet> answers;
    std::map<QuizQuestion::Place, Response> keptResponses;
    /// What is being typed as an answer, and the question whose field was last given the keyboard.
    std::string typedAnswer;
    std::optional<QuizQuestion::Place> focusedQuestion;
    /// Whether the last answer that was typed was wrong.
    bool isRetyping = false;
    /// Of two views side by side, whether the pointer belongs to the second.
    bool isPointerOnOther = false;
    /// The cost component whose weight is plotted. Empty for the radius.
    std::string plottedComponent;
    /// The saved query whose fields are shown.
    std::string openQuery;
    std::optional<Verification> verification;
    /// The moment that the table of closed nodes last scrolled to, so that the user can scroll away from it.
    Cursor scrolledAt;
    BottomTab bottomTab = BottomTab::Queues;
    ReplanListState replanList;
    /// How many replans the timeline's bar shows, and the first of them. With 0 it shows all.
    std::size_t barSpan = 0;
    std::size_t barStart = 0;
    bool showsNote = true;
    std::size_t mismatchesDismissed = 0;

    [[nodiscard]] bool isHomework() const { return lesson && !lesson->source.script.lesson.student.empty(); }
};

} // namespace sightline::ui
