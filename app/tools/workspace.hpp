#pragma once

#include "analysis/break_watch.hpp"
#include "analysis/crowd_control.hpp"
#include "analysis/questions.hpp"
#include "analysis/storeys.hpp"
#include "inspect/graph_picture.hpp"
#include "teaching/quiz.hpp"
#include "tools/camera.hpp"
#include "tools/layers.hpp"

namespace sightline {

class SideBySide;
struct Lesson;

struct Snapping {
    /// 0 for none. By default it follows the zoom.
    std::optional<double> gridStep;
    bool toCorners = true;
};

/// A session and the ways of looking at it. Its parts refer to each other, so it stays where it is made.
class Workspace {
public:
    explicit Workspace(std::unique_ptr<Session> opened);
    Workspace(const Workspace&) = delete;
    Workspace(Workspace&&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    Workspace& operator=(Workspace&&) = delete;
    ~Workspace();

    Snapping snapping;
    /// While there is one, a click on a node or a cell is an answer.
    std::optional<Quiz> quiz;
    /// The one whose answer is shown.
    Question question = Question::None;
    /// What a lesson's page keeps out of sight, and what it points at.
    Parts hidden;
    std::vector<NodeNumber> highlights;
    /// Null unless a second algorithm is shown.
    std::unique_ptr<SideBySide> versus;

    /// Shows what the page says to. The session must be that page's.
    Result<> arrangeFor(const Lesson& lesson, std::size_t page);
    [[nodiscard]] bool hides(Part part) const { return hidden.contains(part) || (quiz && quiz->hides(part)); }
    /// The node whose value the quiz asks for, or else the page's highlights.
    [[nodiscard]] std::span<const NodeNumber> shownHighlights() const;
    /// The session that the commands for playing and stepping act on.
    [[nodiscard]] Session& played();

    [[nodiscard]] Session& session() { return *session_; }
    [[nodiscard]] const Session& session() const { return *session_; }

    [[nodiscard]] WorldView world() const { return WorldView(session_->world()); }
    [[nodiscard]] Analysis& analysis() { return analysis_; }
    [[nodiscard]] const Analysis& analysis() const { return analysis_; }
    [[nodiscard]] Answerer& answerer() { return answerer_; }
    [[nodiscard]] const Answerer& answerer() const { return answerer_; }
    [[nodiscard]] BreakWatch& breakWatch() { return breakWatch_; }
    [[nodiscard]] const BreakWatch& breakWatch() const { return breakWatch_; }
    [[nodiscard]] const Storeys& storeys() const { return storeys_; }
    [[nodiscard]] CrowdControl& crowd() { return crowd_; }
    [[nodiscard]] const CrowdControl& crowd() const { return crowd_; }
    [[nodiscard]] Camera& camera() { return camera_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] Layers& layers() { return layers_; }

    [[nodiscard]] const Layers& layers() const { return layers_; }

    /// Works on the answers that are to be shown. Returns whether there is more to do.
    bool updateAnswers(const Deadline& deadline);
    /// Raises the cut, if it hides the point, and flies there.
    void bringIntoView(Vec3 point);
    /// Cuts away all above a storey or, with none, nothing.
    void showStorey(std::optional<std::size_t> storey) {
        camera_.cutHeight = storey ? storeys_.cutAbove(*storey) : infinity;
    }

    /// Brings the picture up to date with the world and the view. A very large one waits for the end of a drag.
    void updatePicture();
    /// As of the last update.
    [[nodiscard]] const GraphPicture& picture() const { return picture_; }
    /// Measures the radius limits of the edges that are shown, for a few milliseconds. False if there were none left.
    bool measureEdges();
    /// Goes up whenever the picture changes.
    [[nodiscard]] std::size_t pictureRevision() const { return pictureRevision_; }
    /// The algorithm of the shown replan.
    [[nodiscard]] const AlgorithmInfo& algorithm() const { return session_->debugger().replan()->algorithm().info(); }
    [[nodiscard]] bool isGridShown() const { return algorithm().space == SearchSpace::Grid; }
    [[nodiscard]] bool isGraphShown() const { return (!isGridShown() || layers_.rival) && !hides(Part::Graph); }
    [[nodiscard]] bool isSearchShown() const { return layers_.search && !hides(Part::Search); }
    /// The width of a node's marker, which is smaller where there are many.
    [[nodiscard]] double nodePixels() const;
    /// A corner's nodes stand on one spot for an agent with no size. So each is drawn as if for this radius, unless
    /// that is 0.
    [[nodiscard]] double fanRadius() const;
    [[nodiscard]] Vec3 drawnPlaceOf(const PicturedNode& node) const;
    /// The same given fanRadius(), which is too slow to work out for each node of a large graph.
    [[nodiscard]] Vec3 drawnPlaceOf(const PicturedNode& node, double fan) const;
    [[nodiscard]] Vec3 drawnPlaceOf(const NodeSpot& node) const;
    /// Whether the agent is drawn on its way, rather than at the start of the shown replan.
    [[nodiscard]] bool isWalkShown() const { return session_->walk().isActive() && session_->debugger().isAtEnd(); }
    /// Null unless the search is drawn, and the shown replan is a repair.
    [[nodiscard]] const SearchRepair* shownRepair() const {
        return isSearchShown() ? session_->debugger().replan()->repair.get() : nullptr;
    }
    /// For the shown replan's snapshot to paint itself by.
    [[nodiscard]] Moment shownMoment(NodeNumber selected) const;
    /// Where the agent is drawn.
    [[nodiscard]] Vec3 agentPosition() const;

    /// Moves everything on. Returns whether anything has more to do.
    bool tick(double seconds);

private:
    void followWorld();
    [[nodiscard]] AgentProfile picturedAgent() const;
    [[nodiscard]] bool isPictureWaiting() const;

    std::unique_ptr<Session> session_;
    Analysis analysis_;
    Answerer answerer_;
    BreakWatch breakWatch_;
    Storeys storeys_;
    CrowdControl crowd_;
    Camera camera_;
    Layers layers_;
    GraphPicture picture_;
    std::size_t worldNumber_ = 0;
    std::size_t pictureRevision_ = 0;
};

} // namespace sightline
