#include "document/world_edits.hpp"
#include "formats/text.hpp"
#include "ui/commands.hpp"
#include "ui/panels.hpp"

namespace sightline::ui {
namespace {

/// Edits one object of a list, by a function of the object.
template <class Item>
class ItemEditor {
public:
    ItemEditor(Session& session, std::vector<Item> MapContents::*list, const std::string& id)
        : session_(session), list_(list), item_(*findById(session.map().contents.*list, id)) {}

    [[nodiscard]] const Item& item() const { return item_; }

    template <class Value>
    void set(Value Item::*member, const std::optional<Value>& value) const {
        if (value) {
            session_.edit("Change " + item_.id,
                          [&](MapFile& map) { findById(map.contents.*list_, item_.id)->*member = *value; });
        }
    }

    void checkbox(const char* label, bool Item::*member) const {
        if (bool value = item_.*member; ImGui::Checkbox(label, &value)) {
            set(member, std::optional(value));
        }
    }

private:
    Session& session_;
    std::vector<Item> MapContents::*list_;
    Item item_;
};

void drawObstacleFields(Editor& editor, const ObjectRef& object) {
    const ItemEditor obstacle(editor.session(), &MapContents::obstacles, object.id);
    const Polygon& outline = obstacle.item().area.outline;
    const Vec2 size = outline.size() == 4 ? Vec2{distance(outline[0], outline[1]), distance(outline[1], outline[2])}
                                          : boxOf(outline).size();
    valueRow("size", shortNumber(size.x) + " × " + shortNumber(size.z));
    obstacle.checkbox("Blocks the way", &Obstacle::enabled);
    tooltip("Switch it off to open it, like a door.");
}

void drawZoneFields(Editor& editor, const ObjectRef& object) {
    const ItemEditor zone(editor.session(), &MapContents::zones, object.id);
    std::vector<std::string> names;
    for (const auto& [name, region] : editor.session().map().contents.regions) {
        names.push_back(name);
    }
    fieldName("region");
    const auto region = choice("##region", zone.item().region, names);
    zone.set(&Zone::region, region);
    editor.map->interaction.zoneRegion = region.value_or(editor.map->interaction.zoneRegion);
}

void drawLinkFields(Editor& editor, const ObjectRef& object) {
    const ItemEditor link(editor.session(), &MapContents::links, object.id);
    link.set(&Link::costs, componentFields(editor, link.item().costs, 0));
    const std::optional<double> widest = link.item().maxRadius;
    if (const auto typed = textField("widest radius", widest ? shortNumber(*widest) : "any")) {
        link.set(&Link::maxRadius, std::optional<std::optional<double>>(std::in_place, parseNumber(*typed)));
    }
    link.checkbox("Switched on", &Link::enabled);
    ImGui::SameLine();
    link.checkbox("One way", &Link::oneWay);
    link.set(&Link::requirements, accessFields(link.item().requirements, "Needs"));
}

} // namespace

void drawObjectPanel(Editor& editor, const ObjectRef& object) {
    std::string title(nameOf(object.kind));
    title.front() = static_cast<char>(std::toupper(title.front()));
    if (!section(title.c_str())) {
        return;
    }
    ImGui::PushID(hashOfText(object.id).c_str());
    const auto name = textField("name", object.id);
    if (object.kind == ObjectKind::Obstacle) {
        drawObstacleFields(editor, object);
    } else if (object.kind == ObjectKind::Zone) {
        drawZoneFields(editor, object);
    } else if (object.kind == ObjectKind::Link) {
        drawLinkFields(editor, object);
    }
    const Area* area = areaOf(editor.session().map().contents, object);
    if (const auto y = area != nullptr ? numberField("floor height", area->y) : std::nullopt) {
        editor.session().edit("Change " + object.id, [&](MapFile& map) { areaOf(map.contents, object)->y = *y; });
    }
    toolButton(editor, CommandId::Delete, true);
    ImGui::NewLine();
    ImGui::PopID();
    if (name) {
        editor.session().edit("Rename " + object.id, [&](MapFile& map) {
            if (rename(map, object, *name)) {
                editor.focus().selectedObject = ObjectRef{object.kind, *name};
            } else {
                editor.notices.push_back({"The name " + quote(*name) + " is empty or already in use.", true});
            }
        });
    }
}

} // namespace sightline::ui
