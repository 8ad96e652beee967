#include "graph/cost_model.hpp"

#include "geometry/number_text.hpp"
#include "surface/footing.hpp"

#include <bit>

namespace sightline {
namespace {

/// The mask's last bit stands for solids.
constexpr std::size_t maxRequirements = 63;

Result<> validateComponents(std::vector<std::string> names) {
    std::ranges::sort(names);
    if (const auto repeat = std::ranges::adjacent_find(names); repeat != names.end()) {
        return failure("the cost component \"" + *repeat + "\" is listed twice");
    }
    return {};
}

Result<AccessMask> tooManyRequirements() {
    return failure("the map has more than " + std::to_string(maxRequirements) + " different requirements");
}

} // namespace

Result<CostModel> CostModel::create(const MapContents& contents, std::span<const std::string> materials) {
    CostModel model;
    model.components_ = contents.costComponents.empty() ? MapContents{}.costComponents : contents.costComponents;
    const Region open{{{model.components_.front(), 1}}, {}};
    auto done = validateComponents(model.components_).and_then([&] { return model.addRegion("", open, false); });
    for (const auto& [name, region] : contents.regions) {
        if (done && name.empty()) {
            return failure("a region has an empty name");
        }
        if (done) {
            done = model.addRegion(name, region, true);
        }
    }
    for (const std::string& name : materials) {
        if (done && !model.findRegion(name)) {
            done = model.addRegion(name, open, false);
        }
    }
    for (const Body& body : contents.bodies) {
        done = done.and_then([&] { return validate(body); });
        model.bodies_.push_back({completed(body, contents.bodies.front())});
    }
    if (model.bodies_.empty()) {
        model.bodies_.emplace_back();
    }
    return done.map([&] { return std::move(model); });
}

AccessMask CostModel::heldBits() const {
    AccessMask held = barriers();
    for (const RegionEntry& region : regions_) {
        held |= region.ground.requiredAccess;
    }
    return held;
}

Result<RegionId> CostModel::regionFor(RegionId own, const Footing& footing) {
    AccessMask barred = 0;
    for (ServedBody& served : bodies_) {
        if (mayStand(served.body, footing)) {
            continue;
        }
        if (served.barredFaces++ == 0) {
            const auto bit = static_cast<std::size_t>(std::countr_one(heldBits()));
            if (bit >= maxRequirements) {
                return failure(tooManyRequirements().error().message + " and bodies");
            }
            requirements_.resize(std::max(requirements_.size(), bit + 1));
            requirements_[bit] = {"", infinity};
            served.barrier = AccessMask{1} << bit;
        }
        barred |= served.barrier;
    }
    if (barred == 0) {
        return own;
    }
    RegionId& id = variants_[{own, barred, footing.headroom, footing.step < infinity}];
    if (!id.valid()) {
        RegionEntry variant = regions_[own];
        variant.ground.requiredAccess |= barred;
        variant.base = own;
        variant.footing = footing;
        id = regions_.add(std::move(variant));
    }
    return id;
}

Body CostModel::bodyOf(const AgentProfile& agent) const {
    return completed(agent.body, bodies_.front().body);
}

Result<AccessMask> CostModel::barrierTo(const Body& body) const {
    const Body relevant = hasFootings_ ? body : Body{.maxSlope = body.maxSlope};
    const ServedBody* best = nullptr;
    for (const ServedBody& served : bodies_) {
        if (isAsAbleAs(relevant, served.body) && (best == nullptr || served.barredFaces < best->barredFaces)) {
            best = &served;
        }
    }
    if (best == nullptr) {
        return failure("the world was not built for an agent with " + toText(relevant) +
                       "; add such an agent or body to the map");
    }
    return best->barrier;
}

AccessMask CostModel::barriers() const {
    AccessMask all = 0;
    for (const ServedBody& served : bodies_) {
        all |= served.barrier;
    }
    return all;
}

Result<> CostModel::addRegion(const std::string& name, const Region& region, bool isDefined) {
    const std::string context = "region \"" + name + '"';
    const auto costs = toVector(region.costs, 0, "cost");
    if (!costs) {
        return failure(context, costs.error());
    }
    const auto requiredAccess = addRequirements(region.requirements);
    if (!requiredAccess) {
        return failure(context, requiredAccess.error());
    }
    regionsByName_[name] = regions_.add({name, *costs, {firstWith(*costs), *requiredAccess}, isDefined});
    return {};
}

RegionId CostModel::firstWith(const CostVector& costs) const {
    return RegionId(
        static_cast<std::size_t>(std::ranges::find(regions_, costs, &RegionEntry::costs) - regions_.begin()));
}

void CostModel::setCosts(RegionId region, const CostVector& costs) {
    for (const RegionId id : regions_.ids()) {
        if (id == region || regions_[id].base == region) {
            regions_[id].costs = costs;
        }
        regions_[id].ground.costs = firstWith(regions_[id].costs);
    }
    ++version_;
}

std::optional<RegionId> CostModel::findRegion(const std::string& name) const {
    const auto found = regionsByName_.find(name);
    if (found == regionsByName_.end()) {
        return std::nullopt;
    }
    return found->second;
}

IdVector<RegionId, Ground> CostModel::grounds() const {
    IdVector<RegionId, Ground> all;
    for (const RegionEntry& region : regions_) {
        all.add(region.ground);
    }
    return all;
}

Result<CostVector> CostModel::toVector(const NamedValues& values, double fallback, const std::string& what) const {
    CostVector vector(components_.size(), fallback);
    for (const auto& [name, value] : values) {
        const std::string subject = std::string("the ").append(what).append(" \"").append(name).append("\" ");
        const auto component = std::ranges::find(components_, name);
        if (component == components_.end()) {
            return failure(subject + "is not one of the map's cost components: " + quotedList(components_));
        }
        if (std::isnan(value) || value < 0 || value > maxCostOrWeight) {
            return failure(subject + "is " + toText(value) + ", but must be from 0 to " + toText(maxCostOrWeight));
        }
        vector[static_cast<std::size_t>(component - components_.begin())] = value;
    }
    return vector;
}

Result<AccessMask> CostModel::addRequirements(const NamedValues& requirements, AccessMask heldByLinks) {
    if (requirements.empty()) {
        return 0;
    }
    const AccessMask held = heldByLinks | heldBits();
    auto table = requirements_;
    AccessMask mask = 0;
    for (const auto& [name, level] : requirements) {
        if (!std::isfinite(level)) {
            return failure("the required level of \"" + name + "\" is not a finite number");
        }
        auto bit = static_cast<std::size_t>(std::ranges::find(table, std::pair(name, level)) - table.begin());
        if (bit == table.size()) {
            // Take the lowest free bit. It may be one that a link has given up.
            bit = static_cast<std::size_t>(std::countr_one(held | mask));
        }
        if (bit >= maxRequirements) {
            return tooManyRequirements();
        }
        table.resize(std::max(table.size(), bit + 1));
        table[bit] = {name, level};
        mask |= AccessMask{1} << bit;
    }
    requirements_ = std::move(table);
    return mask;
}

AccessMask CostModel::grantedBy(const NamedValues& access) const {
    AccessMask grantedAccess = 0;
    for (std::size_t bit = 0; bit < requirements_.size(); ++bit) {
        const auto held = access.find(requirements_[bit].first);
        if ((held == access.end() ? 0 : held->second) >= requirements_[bit].second) {
            grantedAccess |= AccessMask{1} << bit;
        }
    }
    return grantedAccess;
}

NamedValues CostModel::levelsFor(AccessMask requiredAccess) const {
    requiredAccess &= ~barriers();
    NamedValues access;
    for (std::size_t bit = 0; bit < requirements_.size(); ++bit) {
        if ((requiredAccess >> bit & 1U) != 0) {
            const auto& [name, level] = requirements_[bit];
            double& needed = access.emplace(name, level).first->second;
            needed = std::max(needed, level);
        }
    }
    return access;
}

std::string CostModel::describe(AccessMask requiredAccess) const {
    requiredAccess &= ~barriers();
    std::string text;
    for (std::size_t bit = 0; bit < requirements_.size(); ++bit) {
        if ((requiredAccess >> bit & 1U) != 0) {
            text += (text.empty() ? "" : " and ") + requirements_[bit].first + ' ' + toText(requirements_[bit].second);
        }
    }
    return text;
}

} // namespace sightline
