#include "document/doors.hpp"
#include "formats/text.hpp"
#include "script/world_edits.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/commands.hpp"

namespace sightline::ui {
namespace {

/// A field for access levels. Returns them once the user has typed some.
std::optional<NamedValues> typedLevels(Session& session, std::string_view name, const NamedValues& levels) {
    const auto typed = textField(name, levelsText(levels));
    tooltip("Access levels, such as: security=2, key=1");
    if (!typed) {
        return std::nullopt;
    }
    const auto parsed = parseLevels(*typed);
    if (!parsed) {
        session.warn(parsed.error().message);
        return std::nullopt;
    }
    return *parsed;
}

/// Draws a control for each field of some objects of one kind, as its descriptor lists them. A control shows the first
/// object's value, and sets that of all.
template <class Item>
class FieldControls {
public:
    FieldControls(Editor& editor, std::span<const ObjectRef> objects)
        : editor_(editor), session_(editor.session()), objects_(objects),
          item_(itemIn(session_.map(), objects.front().id)) {}

    void drawAll() const {
        for (std::size_t position = 0; position < std::tuple_size_v<decltype(Descriptor<Item>::fields)>; ++position) {
            forEachField<Item>([&](const auto& field) { this->drawIfAt(position, field); });
        }
    }

private:
    static auto& itemIn(auto& map, const std::string& id) { return *findById(*Descriptor<Item>::listIn(map), id); }

    /// The fields that give the object its shape have no control here. drawShapeFields shows them.
    template <class Field>
    void drawIfAt([[maybe_unused]] std::size_t position, const Field& field) const {
        if constexpr (requires { field.control; }) {
            if (field.control.position != position) {
                return;
            }
            if (field.control.sharesRow) {
                ImGui::SameLine();
            }
            draw(field);
            if (field.control.tooltip != nullptr) {
                tooltip(field.control.tooltip);
            }
        }
    }

    void draw(const field::RegionName<Item>& field) const {
        if (const auto region = regionChoice(session_.map(), item_.*field.member, !field.isRequired)) {
            set(field.member, *region);
        }
    }

    void draw(const field::Flag<Item>& field) const {
        if (bool value = item_.*field.member; checkbox(field.control.label, value)) {
            set(field.member, value);
        }
    }

    void draw(const field::Limit<Item>& field) const {
        if (const auto limit = optionalNumberField(field.control.label, item_.*field.member, "any")) {
            set(field.member, *limit);
        }
    }

    void draw(const field::Costs<Item>& field) const {
        const std::vector<std::string> components = session_.map().contents.costComponents;
        for (const std::string& component : components) {
            const NamedValues& costs = item_.*field.member;
            if (const auto cost = numberField(component, costs.contains(component) ? costs.at(component) : 0)) {
                changeEach(
                    [&](MapFile& map, const std::string& id) { (itemIn(map, id).*field.member)[component] = *cost; });
            }
        }
    }

    void draw(const field::AccessLevels<Item>& field) const {
        if (const auto levels = typedLevels(session_, field.control.label, item_.*field.member)) {
            set(field.member, *levels);
        }
    }

    void draw(const field::Look<double>& field) const {
        if (const auto typed = optionalNumberField(field.control.label, lookOf(field), "auto")) {
            setLook(field, *typed);
        }
    }

    void draw(const field::Look<bool>& field) const {
        if (bool value = lookOf(field).has_value(); checkbox(field.control.label, value)) {
            changeEach([&](MapFile& map, const std::string& id) {
                if (value) {
                    (map.looks.*field.table)[id] = true;
                } else {
                    setLock(map, id, {});
                    (map.looks.*field.table).erase(id);
                }
            });
        }
    }

    void draw(const field::Look<Rgb>& field) const {
        const Palette palette = editor_.preferences.appearance.palette();
        const Colour usual = isDoor(session_.map(), objects_.front()) ? palette.door : palette.obstacle;
        const std::optional<Rgb> own = lookOf(field);
        fieldName(field.control.label);
        colourField(session_, own ? Colour::of(*own) : usual, "Colour " + describe(objects_),
                    [&](MapFile& map, Rgb rgb) {
                        for (const ObjectRef& object : objects_) {
                            (map.looks.*field.table)[object.id] = rgb;
                        }
                    });
    }

    template <class Value>
    [[nodiscard]] std::optional<Value> lookOf(const field::Look<Value>& field) const {
        const std::map<std::string, Value>& table = session_.map().looks.*field.table;
        if (const auto entry = table.find(item_.id); entry != table.end()) {
            return entry->second;
        }
        return std::nullopt;
    }

    void setLook(const field::Look<double>& field, std::optional<double> value) const {
        changeEach([&](MapFile& map, const std::string& id) {
            if (value) {
                (map.looks.*field.table)[id] = *value;
            } else {
                (map.looks.*field.table).erase(id);
            }
        });
    }

    template <class Value>
    void set(Value Item::*member, const Value& value) const {
        changeEach([&](MapFile& map, const std::string& id) { itemIn(map, id).*member = value; });
    }

    void changeEach(const std::function<void(MapFile&, const std::string&)>& change) const {
        session_.edit("Change " + describe(objects_), [&](MapFile& map) {
            std::ranges::for_each(objects_, [&](const ObjectRef& object) { change(map, object.id); });
        });
    }

    Editor& editor_;
    Session& session_;
    std::span<const ObjectRef> objects_;
    /// A copy, since an edit by one control replaces the map before the next is drawn.
    Item item_;
};

void drawLockField(Session& session, std::span<const ObjectRef> doors) {
    if (const auto levels = typedLevels(session, "needs", lockOf(session.map(), doors.front().id))) {
        session.edit("Change the lock of " + describe(doors), [&](MapFile& map) {
            std::ranges::for_each(doors, [&](const ObjectRef& door) { setLock(map, door.id, *levels); });
        });
    }
}

void drawGroupField(Session& session, std::span<const ObjectRef> objects) {
    const std::string first = listingOf(session.map(), objects.front()).group;
    const bool isShared = std::ranges::all_of(
        objects, [&](const ObjectRef& object) { return listingOf(session.map(), object).group == first; });
    if (const auto typed = textField("group", isShared ? first : "mixed", 0.27F)) {
        changeListings(session, objects, "Group", [&](Listing& listing) { listing.group = trimmed(*typed); });
    }
}

void renameSelected(Editor& editor, const ObjectRef& object, const std::string& name) {
    editor.session().tryEdit("Rename " + object.id, [&](MapFile& map) -> Result<> {
        if (!rename(map, object, name)) {
            return checkNewName(name, true);
        }
        editor.focus().selection = {{object.kind, name}};
        return {};
    });
}

/// Each selection's controls have their own id, so that half-typed text stays with its object. A renamed object takes
/// its id along, or the field that Tab has just moved to would lose the keyboard.
int& widgetIdOf(std::span<const ObjectRef> objects) {
    const ImGuiID key = ImGui::GetID(hashOfText(describe(objects)).c_str());
    return *ImGui::GetStateStorage()->GetIntRef(key, static_cast<int>(key));
}

std::string titleOfSelection(const MapFile& map, std::span<const ObjectRef> objects) {
    std::string title =
        sentence(objects.size() == 1 ? std::string(kindNameOf(map, objects.front())) : describe(objects));
    // A heading has the sentence's capital, but not its full stop.
    title.pop_back();
    return title;
}

} // namespace

void drawSelectionPanel(Editor& editor) {
    Session& session = editor.session();
    std::vector<ObjectRef> objects = editor.focus().selection;
    std::erase_if(objects, [&](const ObjectRef& object) { return !exists(session.map(), object); });
    if (objects.empty() || !section((titleOfSelection(session.map(), objects) + "###selection").c_str())) {
        return;
    }
    const int widgetId = widgetIdOf(objects);
    ImGui::PushID(widgetId);
    std::optional<std::string> name;
    if (objects.size() == 1) {
        name = textField("name", objects.front().id, 0.27F);
    }
    drawGroupField(session, objects);
    drawShapeFields(session, objects);
    const ObjectKind kind = objects.front().kind;
    if (std::ranges::count(objects, kind, &ObjectRef::kind) == std::ssize(objects)) {
        visitKind(kind, [&]<class Item>(KindTag<Item>) { FieldControls<Item>(editor, objects).drawAll(); });
    }
    if (std::ranges::all_of(objects, [&](const ObjectRef& object) { return isDoor(session.map(), object); })) {
        drawLockField(session, objects);
    }
    toolButton(editor, CommandId::Duplicate, true);
    toolButton(editor, CommandId::Delete, true);
    ImGui::NewLine();
    ImGui::PopID();
    // Last, because the controls above find the object by its old id.
    if (name) {
        renameSelected(editor, objects.front(), *name);
        widgetIdOf(editor.focus().selection) = widgetId;
    }
}

} // namespace sightline::ui
