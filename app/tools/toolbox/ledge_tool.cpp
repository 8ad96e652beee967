#include "analysis/link_suggestions.hpp"
#include "tools/toolbox/toolbox.hpp"

namespace sightline {
namespace {

/// Shows the drops and jumps that a baked level's ledges allow, and turns those that are chosen into links.
class LedgeTool final : public Tool {
public:
    explicit LedgeTool(ToolContext& shared)
        : Tool(shared, {"Ledges", drawn_icon::ledge, '4', ToolInfo::Group::Surface}) {}

    [[nodiscard]] bool isAvailable() const override { return LevelProbe::of(*session().source()).has_value(); }
    [[nodiscard]] std::string hint() const override { return "Click a dashed drop or jump to make it a link."; }

    void showOptions(Form& form) override {
        const auto probe = LevelProbe::of(*session().source());
        if (!probe) {
            return;
        }
        LeapLimits limits = limits_.value_or(LeapLimits::suiting(probe->settings()));
        limits.drop = std::max(0.0, form.number("max drop", limits.drop).value_or(limits.drop));
        form.help("The deepest drop to suggest.");
        limits.jump = std::max(0.0, form.number("max jump", limits.jump).value_or(limits.jump));
        form.help("The widest gap to suggest a jump over, from edge to edge.");
        refresh(*probe, limits);
        if (suggestions_.empty()) {
            form.note("no drop or jump would save a long way round");
        } else if (form.button("Accept all " + std::to_string(suggestions_.size()))) {
            session().edit("Accept the suggested links", [&](MapFile& map) {
                std::ranges::for_each(suggestions_, [&](const SuggestedLink& link) { acceptLink(map, link); });
            });
        }
    }

    void click(const Press& press) override {
        const SuggestedLink* nearest = nullptr;
        double least = 1.5 * context().reach;
        for (const SuggestedLink& link : suggestions_) {
            for (const Vec3 point : arcOf(link.from, link.to)) {
                const auto pixel = workspace().camera().project(point);
                const double gap =
                    pixel ? std::hypot(pixel->x - press.pointer.pixel.x, pixel->y - press.pointer.pixel.y) : infinity;
                if (gap < least) {
                    least = gap;
                    nearest = &link;
                }
            }
        }
        if (nearest != nullptr) {
            session().edit("Accept a " + std::string(nameOf(nearest->kind)),
                           [&](MapFile& map) { acceptLink(map, *nearest); });
        }
    }

    Gesture drag(const Press& /*press*/) override { return {}; }

private:
    void refresh(const LevelProbe& probe, const LeapLimits& limits) {
        const std::pair world(session().worldNumber(), workspace().world().version());
        if (limits_ != limits || world_ != world) {
            limits_ = limits;
            world_ = world;
            suggestions_ = suggestLinks(session().world(), probe, limits);
        }
        focus().suggestedLinks.clear();
        for (const SuggestedLink& link : suggestions_) {
            focus().suggestedLinks.push_back({link.from, link.to});
        }
    }

    std::vector<SuggestedLink> suggestions_;
    /// What they were found for.
    std::optional<LeapLimits> limits_;
    std::pair<std::size_t, std::uint64_t> world_;
};

} // namespace

std::unique_ptr<Tool> makeLedgeTool(ToolContext& context) {
    return std::make_unique<LedgeTool>(context);
}

} // namespace sightline
