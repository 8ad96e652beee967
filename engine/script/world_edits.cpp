#include "script/world_edits.hpp"

#include "script/words.hpp"

namespace sightline {
namespace {

class EditApplier {
public:
    explicit EditApplier(World& world) : world_(world) {}

    template <class Item>
    Result<> operator()(const op::Add<Item>& edit) const {
        if (find<Item>(edit.item.id) != nullptr) {
            return failure("the " + nameFor<Item>(edit.item.id) + " is already there");
        }
        return set(edit.item);
    }

    template <class Item>
    Result<> operator()(const op::Replace<Item>& edit) const {
        if (find<Item>(edit.item.id) == nullptr) {
            return failure("there is no " + nameFor<Item>(edit.item.id));
        }
        return set(edit.item);
    }

    template <class Item>
    Result<> operator()(const op::Remove<Item>& edit) const {
        return (world_.*Descriptor<Item>::remove)(edit.id);
    }

    template <class Item>
    Result<> operator()(const op::Enable<Item>& edit) const {
        const Item* old = find<Item>(edit.id);
        if (old == nullptr) {
            return failure("there is no " + nameFor<Item>(edit.id));
        }
        Item item = *old;
        item.enabled = edit.enabled;
        return set(item);
    }

    Result<> operator()(const op::SetCosts& edit) const { return world_.setRegionCosts(edit.region, edit.costs); }

    template <class SearchOperation>
    Result<> operator()(const SearchOperation& /*unused*/) const {
        return {};
    }

private:
    template <class Item>
    static std::string nameFor(const std::string& id) {
        return std::string(Descriptor<Item>::name) + ' ' + quote(id);
    }

    template <class Item>
    [[nodiscard]] const Item* find(const std::string& id) const {
        return findById(world_.contents().*Descriptor<Item>::contentsList, id);
    }

    template <class Item>
    [[nodiscard]] Result<> set(const Item& item) const {
        return (world_.*Descriptor<Item>::set)(item);
    }

    World& world_;
};

template <class Item>
auto& listOf(auto& contents) {
    return contents.*Descriptor<Item>::contentsList;
}

struct ContentsEditor {
    MapContents& contents;

    template <class Item>
    void operator()(const op::Add<Item>& edit) const {
        if (Item* old = findById(listOf<Item>(contents), edit.item.id)) {
            *old = edit.item;
        } else {
            listOf<Item>(contents).push_back(edit.item);
        }
    }

    template <class Item>
    void operator()(const op::Replace<Item>& edit) const {
        (*this)(op::Add<Item>{edit.item});
    }

    template <class Item>
    void operator()(const op::Remove<Item>& edit) const {
        std::erase_if(listOf<Item>(contents), [&](const Item& item) { return item.id == edit.id; });
    }

    template <class Item>
    void operator()(const op::Enable<Item>& edit) const {
        if (Item* item = findById(listOf<Item>(contents), edit.id)) {
            item->enabled = edit.enabled;
        }
    }

    void operator()(const op::SetCosts& edit) const { contents.regions[edit.region].costs = edit.costs; }
    void operator()(const auto& /*noEdit*/) const {}
};

struct EditDescriber {
    const MapContents& before;

    static std::string switched(const std::string& id, bool isOn) {
        return id + (isOn ? " switched on" : " switched off");
    }

    template <class Item>
    std::string operator()(const op::Add<Item>& edit) const {
        return edit.item.id + " added";
    }

    template <class Item>
    std::string operator()(const op::Replace<Item>& edit) const {
        const Item* old = findById(listOf<Item>(before), edit.item.id);
        if constexpr (requires { edit.item.enabled; }) {
            if (old != nullptr && old->enabled != edit.item.enabled) {
                return switched(edit.item.id, edit.item.enabled);
            }
        }
        return edit.item.id + (old != nullptr && old->area != edit.item.area ? " moved" : " changed");
    }

    template <class Item>
    std::string operator()(const op::Remove<Item>& edit) const {
        return edit.id + " removed";
    }

    template <class Item>
    std::string operator()(const op::Enable<Item>& edit) const {
        return switched(edit.id, edit.enabled);
    }

    std::string operator()(const op::SetCosts& edit) const { return edit.region + " given new costs"; }
    std::string operator()(const auto& /*noEdit*/) const { return ""; }
};

template <class Item>
std::map<std::string_view, const Item*> byId(const std::vector<Item>& items) {
    std::map<std::string_view, const Item*> index;
    for (const Item& item : items) {
        index[item.id] = &item;
    }
    return index;
}

/// For a kind whose order in its list does not matter, and whose objects can be replaced.
template <class Item>
void appendEdits(const std::vector<Item>& from, const std::vector<Item>& to, std::vector<Action>& edits) {
    auto old = byId(from);
    for (const Item& item : to) {
        if (const auto same = old.extract(item.id); !same) {
            edits.emplace_back(op::Add<Item>{item});
        } else if (*same.mapped() != item) {
            edits.emplace_back(op::Replace<Item>{item});
        }
    }
    for (const auto& [id, item] : old) {
        edits.emplace_back(op::Remove<Item>{item->id});
    }
}

/// The order of zones matters, and a World can only add one on top of the others. So a zone that is out of order is
/// removed, and added again once those that belong beneath it are in place.
void appendEdits(const std::vector<Zone>& from, const std::vector<Zone>& to, std::vector<Action>& edits) {
    auto next = to.begin();
    for (const Zone& zone : from) {
        if (next == to.end() || next->id != zone.id) {
            edits.emplace_back(op::Remove<Zone>{zone.id});
            continue;
        }
        if (*next != zone) {
            edits.emplace_back(op::Replace<Zone>{*next});
        }
        ++next;
    }
    for (; next != to.end(); ++next) {
        edits.emplace_back(op::Add<Zone>{*next});
    }
}

/// A script has no operation that replaces a link. If more than `enabled` has changed, it is removed and added again.
void appendEdits(const std::vector<Link>& from, const std::vector<Link>& to, std::vector<Action>& edits) {
    auto added = byId(to);
    for (Link link : from) {
        const Link* wanted = findById(to, link.id);
        const bool wasEnabled = std::exchange(link.enabled, wanted != nullptr && wanted->enabled);
        if (wanted == nullptr || *wanted != link) {
            edits.emplace_back(op::Remove<Link>{link.id});
            continue;
        }
        added.erase(link.id);
        if (wasEnabled != link.enabled) {
            edits.emplace_back(op::Enable<Link>{link.id, link.enabled});
        }
    }
    for (const auto& [id, link] : added) {
        edits.emplace_back(op::Add<Link>{*link});
    }
}

/// Each kind that can be edited has one op::Add among the actions, so that action stands for the kind here.
template <class Item>
void appendEditsOfKind(const op::Add<Item>& /*kind*/, const MapContents& from, const MapContents& to,
                       std::vector<Action>& edits) {
    appendEdits(from.*Descriptor<Item>::contentsList, to.*Descriptor<Item>::contentsList, edits);
}

} // namespace

Result<> applyEdit(World& world, const Action& action) {
    return std::visit(EditApplier(world), action);
}

void applyEdit(MapContents& contents, const Action& action) {
    std::visit(ContentsEditor{contents}, action);
}

std::string describeEdit(const MapContents& before, const Action& action) {
    return std::visit(EditDescriber{before}, action);
}

bool differOnlyByEdits(MapContents a, MapContents b) {
    for (MapContents* contents : {&a, &b}) {
        contents->obstacles.clear();
        contents->zones.clear();
        contents->links.clear();
        for (auto& [name, region] : contents->regions) {
            region.costs.clear();
        }
    }
    return a == b;
}

std::vector<Action> editsBetween(const MapContents& from, const MapContents& to) {
    std::vector<Action> edits;
    for (const auto& [name, region] : to.regions) {
        if (const auto old = from.regions.find(name); old != from.regions.end() && old->second.costs != region.costs) {
            edits.emplace_back(op::SetCosts{name, region.costs});
        }
    }
    ActionTable<Action>::forEach([&](const auto& action) {
        if constexpr (requires { appendEditsOfKind(action, from, to, edits); }) {
            appendEditsOfKind(action, from, to, edits);
        }
    });
    return edits;
}

Result<> applyEdits(World& world, const std::vector<Action>& edits) {
    for (const Action& edit : edits) {
        if (auto done = applyEdit(world, edit); !done) {
            return done;
        }
    }
    return {};
}

Result<> bringUpTo(World& world, const MapContents& contents) {
    return applyEdits(world, editsBetween(world.contents(), contents));
}

} // namespace sightline
