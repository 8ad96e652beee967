#include "bindings/c/handles.hpp"

#include <sightline/live_link.hpp>

using namespace sightline;
using namespace sightline::c_api;

sightline_live_options sightline_default_live_options() {
    return {sizeof(sightline_live_options), nullptr, nullptr, LiveOptions{}.port};
}

bool sightline_search_set_name(sightline_search* search, const char* name, sightline_error* error) {
    return succeeds(error, [&] {
        given(search, "search")->name = given(name, "name");
        search->search.setName(name);
    });
}

#if SIGHTLINE_HAS_LIVE

struct sightline_live {
    std::shared_ptr<SharedWorld> shared;
    LiveLink link;
};

sightline_live* sightline_live_open(sightline_world* world, const sightline_live_options* options,
                                    sightline_error* error) {
    return created<sightline_live>(error, [&] {
        given(world, "world")->shared->requireSearchable();
        const sightline_live_options own =
            options != nullptr ? definition(options, "options") : sightline_default_live_options();
        const LiveOptions chosen{own.port, own.token != nullptr ? own.token : "",
                                 own.address != nullptr ? own.address : LiveOptions{}.address};
        return sightline_live{world->shared, orThrow(LiveLink::open(world->shared->world, chosen))};
    });
}

size_t sightline_live_apply_edits(sightline_live* live, sightline_error* error) {
    return guarded<size_t>(error, 0, [&] {
        given(live, "live")->shared->requireSearchable();
        return live->link.applyEdits(live->shared->world);
    });
}

uint16_t sightline_live_port(const sightline_live* live) {
    return live != nullptr ? live->link.port() : 0;
}

bool sightline_live_is_attached(const sightline_live* live) {
    return live != nullptr && live->link.isAttached();
}

#else

struct sightline_live {};

namespace {
constexpr const char* withoutLive = "this library was built without SIGHTLINE_BUILD_LIVE";
} // namespace

sightline_live* sightline_live_open(sightline_world* /*world*/, const sightline_live_options* /*options*/,
                                    sightline_error* error) {
    report(error, SIGHTLINE_UNSUPPORTED, withoutLive);
    return nullptr;
}

size_t sightline_live_apply_edits(sightline_live* /*live*/, sightline_error* error) {
    report(error, SIGHTLINE_UNSUPPORTED, withoutLive);
    return 0;
}

uint16_t sightline_live_port(const sightline_live* /*live*/) {
    return 0;
}

bool sightline_live_is_attached(const sightline_live* /*live*/) {
    return false;
}

#endif

void sightline_live_destroy(sightline_live* live) {
    delete live;
}
