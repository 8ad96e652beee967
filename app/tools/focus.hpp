#pragma once

#include "tools/picking.hpp"

namespace sightline {

/// What is selected, pointed at or half made, in the viewport or in a panel.
struct Focus {
    std::vector<ObjectRef> selection;
    NodeNumber selectedNode = noNode;
    /// On a tile map, the cell whose tiles the inspector shows.
    std::optional<Cell> selectedCell;
    /// Only the Select tool takes hold of handles, so that another can start from a corner of what it has just made.
    bool hasHandles = true;
    Pick hover;
    /// What the right button has just been clicked on, until the menu for it opens.
    std::optional<Pick> menuRequest;
    /// The gap whose row is under the pointer.
    std::optional<Gap> pointedGap;
    /// A route to show for a moment, such as the one under the pointer in a plot.
    std::vector<Vec3> previewedRoute;
    /// The corners so far of a polygon that is being drawn, and where the next would go.
    std::vector<Vec3> sketch;
    std::optional<Vec3> nextCorner;
    std::optional<std::array<Vec3, 2>> ruler;
    /// The two ends of each link that is being suggested.
    std::vector<std::array<Vec3, 2>> suggestedLinks;
    /// Two corners of the box that is being dragged to select.
    std::optional<std::array<Pixel, 2>> marquee;
    /// The places of a problem that is being looked at.
    std::vector<Vec3> marked;

    [[nodiscard]] bool isSelected(const ObjectRef& object) const {
        return std::ranges::find(selection, object) != selection.end();
    }
    /// With `toggles`, it joins or leaves the selection instead of replacing it.
    void select(const std::optional<ObjectRef>& object, bool toggles) {
        if (!toggles) {
            selection.clear();
        }
        if (object && std::erase(selection, *object) == 0) {
            selection.push_back(*object);
        }
    }

    /// Nothing if none is selected, or several are.
    [[nodiscard]] std::optional<ObjectRef> onlySelected() const {
        if (selection.size() != 1) {
            return std::nullopt;
        }
        return selection.front();
    }
};

void deleteSelection(Session& session, Focus& focus);
/// Moves the selection, or with none the agent, by some steps of the grid: to the right, and up the screen.
void nudge(Workspace& workspace, const Focus& focus, double right, double up);
/// Brings the selection into view or, with none, the whole map.
void frameSelection(Workspace& workspace, const Focus& focus);
/// Changes how each of the objects is listed, as one step.
void changeListings(Session& session, std::span<const ObjectRef> objects, const std::string& verb,
                    const std::function<void(Listing&)>& change);
/// Hides or locks the objects, unless all are so already.
void toggleListings(Session& session, std::span<const ObjectRef> objects, bool Listing::*flag);
/// Opens a shut door, and shuts an open one.
void toggleDoor(Session& session, const std::string& id);
/// Does nothing if the outline has only three corners.
void removeCorner(Session& session, const ObjectRef& object, std::size_t index);
/// Adds what clipboardText gave, and selects it. Its middle goes at the point or, with none, a little to one side.
void pasteAt(Workspace& workspace, Focus& focus, const std::string& text, std::optional<Vec3> point);
/// The middle of all their corners.
Vec3 centreOf(const MapFile& map, std::span<const ObjectRef> objects);

} // namespace sightline
