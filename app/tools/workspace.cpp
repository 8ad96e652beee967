#include "tools/workspace.hpp"

namespace sightline {

Workspace::Workspace(std::unique_ptr<Session> opened)
    : session_(std::move(opened)), analysis_(*session_), crowd_(*session_), camera_(world().surface()) {}

const GraphPicture& Workspace::picture() {
    if (pictureWorld_ != session_->worldNumber()) {
        pictureWorld_ = session_->worldNumber();
        picture_ = {};
    }
    const Deadline deadline(std::chrono::milliseconds(layers_.edges ? 10 : 0));
    if (picture_.update(world(), session_->debugger().replan()->query.agent, camera_.visibleBox(), deadline)) {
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
    const bool isCrowdBusy = crowd_.tick(seconds);
    return camera_.tick(seconds) || isSessionBusy || isCrowdBusy || (layers_.edges && !picture_.isMeasured());
}

} // namespace sightline
