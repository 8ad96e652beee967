#include "tools/workspace.hpp"

namespace sightline {

Workspace::Workspace(std::unique_ptr<Session> opened)
    : session_(std::move(opened)), analysis_(*session_), crowd_(*session_), camera_(world().surface()),
      worldNumber_(session_->worldNumber()) {
    const LoadedMap& geometry = *session_->geometry();
    camera_.topPitch = geometry.tiles ? geometry.tiles->viewPitch : pi / 2;
    camera_.setTopView(geometry.lattice.has_value());
}

void Workspace::followWorld() {
    if (std::exchange(worldNumber_, session_->worldNumber()) != session_->worldNumber()) {
        picture_ = {};
        camera_.restage(world().surface());
    }
}

const GraphPicture& Workspace::picture() {
    followWorld();
    const Deadline deadline(std::chrono::milliseconds(layers_.edges && isGraphShown() ? 10 : 0));
    AgentProfile agent = session_->debugger().replan()->query.agent;
    agent.radius = std::max(0.0, agent.radius - world().contents().erodedBy);
    if (picture_.update(world(), agent, camera_.visibleBox(), deadline)) {
        ++pictureRevision_;
    }
    return picture_;
}

Vec3 Workspace::agentPosition() const {
    const std::optional<RouteFollower>& walk = session_->walk();
    return walk && session_->debugger().isAtEnd() ? walk->position() : session_->debugger().replan()->start;
}

bool Workspace::tick(double seconds) {
    const bool isSessionBusy = session_->tick(seconds);
    followWorld();
    const bool isCrowdBusy = crowd_.tick(seconds);
    const bool isHeating = layers_.heat && !analysis_.heatMap().isDone();
    return camera_.tick(seconds) || isSessionBusy || isCrowdBusy || isHeating ||
           (layers_.edges && isGraphShown() && !picture_.isMeasured());
}

} // namespace sightline
