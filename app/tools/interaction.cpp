#include "tools/interaction.hpp"

#include "tools/toolbox/toolbox.hpp"

namespace sightline {
namespace {

/// The gesture of a drag that has been given up, for as long as the button stays down.
void ignorePointer(const Pointer& /*pointer*/) {}

} // namespace

Interaction::Interaction(Workspace& workspace) : context_{workspace} {
    for (const auto make : toolMakers) {
        tools_.push_back(make(context_));
    }
    chooseSelect();
}

void Interaction::take(Tool& tool) {
    if (tool_ != nullptr && tool_ != &tool) {
        tool_->putAway();
    }
    tool_ = &tool;
    focus().hasHandles = isSelecting();
    focus().sketch.clear();
    focus().nextCorner.reset();
    focus().ruler.reset();
    focus().suggestedLinks.clear();
}

void Interaction::choose(std::string_view label) {
    chooseSelect();
    for (const std::unique_ptr<Tool>& each : tools_) {
        if (each->info().label == label && each->isAvailable()) {
            take(*each);
        }
    }
}

void Interaction::setDrawsPolygons(bool drawsPolygons) {
    context_.options.drawsPolygons = drawsPolygons;
    take(*tool_);
}

Pick Interaction::pick(Pixel pixel) {
    context_.workspace.updatePicture();
    return pickAt(context_.workspace, focus().hasHandles ? focus().onlySelected() : std::nullopt, pixel,
                  context_.reach);
}

void Interaction::press(Button button, const Pointer& pointer) {
    if (!held_) {
        held_ = Held{button, {pointer, pick(pointer.pixel)}, {}, context_.session().worldNumber()};
    }
}

void Interaction::dropStalePress() {
    if (held_ && held_->worldNumber != context_.session().worldNumber()) {
        held_->gesture = ignorePointer;
    }
}

Gesture Interaction::gestureFor(const Held& held) {
    const Pointer& pointer = held.press.pointer;
    // On a handle, Shift means something else.
    const bool shiftPans = pointer.hasShift && held.press.pick.kind != Pick::Kind::Handle;
    if (held.button == Button::Middle || shiftPans) {
        return panView(context_.workspace, pointer.pixel);
    }
    if (held.button == Button::Left) {
        if (Gesture gesture = tool_->drag(held.press)) {
            return gesture;
        }
    }
    return orbitView(context_.workspace, pointer.pixel);
}

void Interaction::move(const Pointer& pointer) {
    dropStalePress();
    if (!held_) {
        std::erase_if(focus().selection,
                      [&](const ObjectRef& object) { return !exists(context_.session().map(), object); });
        focus().hover = pick(pointer.pixel);
        focus().nextCorner = tool_->previewCorner(pointer.pixel);
        return;
    }
    if (!held_->gesture && glm::distance(pointer.pixel, held_->press.pointer.pixel) > context_.reach / 3) {
        focus().nextCorner.reset();
        held_->gesture = gestureFor(*held_);
    }
    if (held_->gesture && held_->press.pointer != pointer) {
        held_->press.pointer = pointer;
        held_->gesture(pointer);
    }
}

void Interaction::release() {
    dropStalePress();
    const std::optional<Held> ended = std::exchange(held_, std::nullopt);
    if (!ended) {
        return;
    }
    if (!ended->gesture && ended->button == Button::Left) {
        tool_->click(ended->press);
    } else if (!ended->gesture && ended->button == Button::Right) {
        requestMenu(ended->press.pick);
    }
    focus().marquee.reset();
    focus().hover = {};
    const bool hasEdited = context_.session().isPreviewing();
    context_.session().commit();
    // What has just been made must not vanish above the cut.
    Camera& camera = context_.workspace.camera();
    if (const auto made = focus().onlySelected();
        made && hasEdited && !isSelecting() &&
        std::ranges::any_of(cornersOf(context_.session().document().map(), *made),
                            [&](Vec3 corner) { return corner.y > camera.cutHeight; })) {
        camera.cutHeight = infinity;
    }
}

void Interaction::requestMenu(Pick pick) {
    // A click inside a zone is a click on it, but a floor is everywhere.
    if (const auto under = pick.kind == Pick::Kind::Ground && pick.ground
                               ? objectOnGround(context_.workspace, *pick.ground)
                               : std::nullopt;
        under && under->kind == ObjectKind::Zone) {
        pick.kind = Pick::Kind::Object;
        pick.object = *under;
    }
    if (pick.kind != Pick::Kind::Object && pick.kind != Pick::Kind::Handle) {
        focus().selection.clear();
    } else if (!focus().isSelected(pick.object)) {
        focus().selection = {pick.object};
    }
    focus().menuRequest = pick;
}

void Interaction::scroll(double notches, Pixel pixel) {
    Camera& camera = context_.workspace.camera();
    const Vec3 level = camera.rayThrough(pixel).atHeight(camera.target().y).value_or(camera.target());
    camera.zoom(std::pow(0.85, notches), floorUnder(context_.workspace, pixel).value_or(level));
}

void Interaction::escape() {
    if (held_) {
        held_->gesture = ignorePointer;
        context_.session().cancel();
        return;
    }
    if (!isSelecting()) {
        chooseSelect();
        return;
    }
    if (std::exchange(focus(), {}).selection.empty()) {
        context_.workspace.analysis().setVia(std::nullopt);
        context_.workspace.question = Question::None;
    }
}

void Interaction::confirm() {
    tool_->confirm();
}

std::string Interaction::hint() const {
    if (!context_.session().isPreviewing()) {
        return tool_->hint();
    }
    return isPressed() ? "Let go to keep it. Escape takes it back." : "Let go to keep it.";
}

} // namespace sightline
