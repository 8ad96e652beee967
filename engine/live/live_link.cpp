#include "agents/crowd_state.hpp"
#include "live/server.hpp"
#include "script/world_edits.hpp"

namespace sightline {
namespace {

/// An editor changes a link by adding it again, so that the old one stays if the new one is refused.
Result<> applyEditorsEdit(World& world, const Action& edit) {
    const auto* link = std::get_if<op::Add<Link>>(&edit);
    return link != nullptr ? world.setLink(link->item) : applyEdit(world, edit);
}

} // namespace

class LiveLink::State final : public WorldWatcher {
public:
    State(const World& watched, const std::string& token)
        : world(internalsOf(watched)), server(mailbox, watched.surface(), watched.contents(), token) {}
    State(const State&) = delete;
    State(State&&) = delete;
    State& operator=(const State&) = delete;
    State& operator=(State&&) = delete;
    ~State() override {
        if (world.watcher() == this) {
            world.watcher() = nullptr;
        }
    }

    void onEdit(WorldEdit edit) override { mailbox.post(std::move(edit)); }
    [[nodiscard]] bool wantsSearches() const override { return mailbox.isAttached; }
    void onSearch(SearchTurn turn, const std::string& name) override {
        mailbox.post(live::NamedTurn{std::move(turn), name});
    }

    void onCrowd(CrowdState& crowd) override {
        if (!mailbox.isAttached) {
            return;
        }
        CrowdReport report = crowd.report(crowd.meetAudience(mailbox.audience));
        if (report.agents || !report.turns.empty()) {
            constexpr std::size_t samplesPerSearch = 4;
            const std::size_t weight =
                1 + report.turns.size() + (report.agents ? report.agents->size() / samplesPerSearch : 0);
            mailbox.post(std::move(report), weight);
        }
    }

    const WorldState& world;
    live::Mailbox mailbox;
    live::Server server;
    std::uint16_t port = 0;
};

LiveLink::LiveLink(std::unique_ptr<State> state) : state_(std::move(state)) {}
LiveLink::LiveLink(LiveLink&&) noexcept = default;
LiveLink& LiveLink::operator=(LiveLink&&) noexcept = default;
LiveLink::~LiveLink() = default;

Result<LiveLink> LiveLink::open(const World& world, const LiveOptions& options) {
    if (internalsOf(world).watcher() != nullptr) {
        return failure("the world already has a live link", ErrorCode::WrongState);
    }
    auto state = std::make_unique<State>(world, options.token);
    return state->server.listen(options.address, options.port).map([&](std::uint16_t port) {
        state->port = port;
        state->world.watcher() = state.get();
        return LiveLink(std::move(state));
    });
}

std::size_t LiveLink::applyEdits(World& world) {
    std::size_t count = 0;
    for (const Action& edit : state_->mailbox.collectEdits()) {
        const Result<> done = &internalsOf(world) == &state_->world ? applyEditorsEdit(world, edit)
                                                                    : failure("it passed another world to applyEdits");
        if (done) {
            ++count;
        } else {
            state_->mailbox.post(op::Note{"The game refused an edit: " + done.error().message + '.'});
        }
    }
    return count;
}

std::uint16_t LiveLink::port() const {
    return state_->port;
}

bool LiveLink::isAttached() const {
    return state_->mailbox.isAttached;
}

} // namespace sightline
