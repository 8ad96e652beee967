#include "tools/workspace.hpp"

#include "teaching/lesson.hpp"
#include "tools/side_by_side.hpp"

namespace sightline {
namespace {

constexpr std::chrono::milliseconds measuringTime(10);

} // namespace

Workspace::Workspace(std::unique_ptr<Session> opened)
    : session_(std::move(opened)), analysis_(*session_), answerer_(*session_),
      storeys_(world().surface(), session_->map()), crowd_(*session_), camera_(world().surface()),
      worldNumber_(session_->worldNumber()) {
    const LoadedMap& source = *session_->source();
    if (source.tiles) {
        camera_.topPitch = source.tiles->viewPitch;
    }
    camera_.setTopView(source.lattice.has_value());
}

Workspace::~Workspace() = default;

Result<> Workspace::arrangeFor(const Lesson& lesson, std::size_t page) {
    const LessonPage& shown = lesson.pages[page];
    camera_.setTopView(true);
    layers_.rival = shown.script.compares;
    hidden = shown.script.hidden;
    highlights = shown.highlights;
    return setVersus(*this, shown.script.versus).map([&] {
        if (versus) {
            versus->goTo(shown.step);
        }
    });
}

std::span<const NodeNumber> Workspace::shownHighlights() const {
    const QuizQuestion* asked = quiz ? quiz->asked(session_->debugger()) : nullptr;
    return asked != nullptr && asked->value && !asked->nodes.empty() ? asked->nodes : highlights;
}

Session& Workspace::played() {
    return versus ? versus->longer() : *session_;
}

double Workspace::nodePixels() const {
    const double spacing = world().surface().extent() / std::sqrt(world().nodeCount() + 1);
    // Whole steps, so that zooming seldom repaints the graph.
    return std::round(std::clamp(spacing / camera_.pixelSize() / 8, 1.0, 8.0));
}

double Workspace::fanRadius() const {
    // Where nodes are crowded, moving them would only mislead.
    const double pixels = nodePixels() >= 5 ? 3 * nodePixels() : 0;
    const double radius = pixels * std::exp2(std::round(3 * std::log2(camera_.pixelSize())) / 3);
    return picture_.radius() < radius / 2 ? radius : 0;
}

Vec3 Workspace::drawnPlaceOf(const PicturedNode& node) const {
    return drawnPlaceOf(node, fanRadius());
}

Vec3 Workspace::drawnPlaceOf(const PicturedNode& node, double fan) const {
    if (!node.isCorner() || picture_.radius() >= fan) {
        return node.position;
    }
    return node.position + atHeight(node.offset * (fan - picture_.radius()), 0);
}

Vec3 Workspace::drawnPlaceOf(const NodeSpot& node) const {
    const PicturedNode* pictured =
        picture_.radius() < fanRadius() ? picture_.findNode(session_->debugger().names().idOf(node.name)) : nullptr;
    return pictured != nullptr ? drawnPlaceOf(*pictured) : node.position;
}

void Workspace::followWorld() {
    if (std::exchange(worldNumber_, session_->worldNumber()) != session_->worldNumber()) {
        picture_ = {};
        camera_.restage(world().surface());
        storeys_ = Storeys(world().surface(), session_->map());
    }
}

bool Workspace::updateAnswers(const Deadline& deadline) {
    const Debugger& debugger = session_->debugger();
    // With no route, the ground that the agent can reach shows where it is stopped.
    const bool showsFailure = question == Question::None && layers_.trip && layers_.route && !isGridShown() &&
                              debugger.isAtResult() && debugger.replan()->status == Status::NoPath;
    answerer_.update({.reach = question == Question::Reach || showsFailure,
                      .rivalReach = question == Question::Reach && answerer_.options.rival != session_->trip().agent,
                      .gaps = question == Question::Gaps,
                      .traffic = question == Question::Traffic,
                      .heat = layers_.heat},
                     deadline);
    return answerer_.isBusy();
}

void Workspace::bringIntoView(Vec3 point) {
    if (point.y > camera_.cutHeight) {
        showStorey(std::nullopt);
    }
    camera_.flyTo(point);
}

AgentProfile Workspace::picturedAgent() const {
    AgentProfile agent = session_->debugger().replan()->query.agent;
    agent.radius = std::max(0.0, agent.radius - world().contents().erodedBy);
    return agent;
}

bool Workspace::isPictureWaiting() const {
    return session_->isPreviewing() && picture_.isSlowToFollowEdits(picturedAgent());
}

void Workspace::updatePicture() {
    followWorld();
    const Deadline deadline(layers_.edges && isGraphShown() ? measuringTime : std::chrono::milliseconds(0));
    if (!isPictureWaiting() && picture_.update(world(), picturedAgent(), camera_.visibleBox(), deadline)) {
        ++pictureRevision_;
    }
}

bool Workspace::measureEdges() {
    if (!layers_.edges || !isGraphShown()) {
        return false;
    }
    updatePicture();
    if (picture_.isMeasured() || isPictureWaiting()) {
        return false;
    }
    picture_.measure(world(), Deadline(measuringTime));
    ++pictureRevision_;
    return true;
}

Moment Workspace::shownMoment(NodeNumber selected) const {
    const Debugger& debugger = session_->debugger();
    return {debugger.replan().get(), debugger.cursor().step,      isWalkShown(), selected,
            shownRepair(),           session_->playback().phase()};
}

Vec3 Workspace::agentPosition() const {
    return isWalkShown() ? session_->walk().follower().position() : session_->debugger().replan()->start;
}

bool Workspace::tick(double seconds) {
    // A recorded crowd asks the session for its next frame, so it goes first.
    const bool isCrowdBusy = crowd_.tick(seconds);
    const bool isSessionBusy = session_->tick(seconds);
    const bool isWalking = tickWalk(*session_, seconds);
    followWorld();
    const bool isOtherBusy = versus && versus->other().session().tick(seconds);
    if (const Result<> synced = versus ? versus->sync() : Result<>{}; !synced) {
        session_->warn(synced.error().message);
        versus.reset();
    }
    if (quiz) {
        quiz->follow(session_->debugger());
    }
    breakWatch_.update(*session_, analysis_);
    const bool isAnswering = updateAnswers(Deadline(std::chrono::milliseconds(session_->isPreviewing() ? 12 : 40)));
    const bool isCameraBusy = camera_.tick(seconds);
    return measureEdges() || isCameraBusy || isSessionBusy || isWalking || isCrowdBusy || isAnswering || isOtherBusy;
}

} // namespace sightline
