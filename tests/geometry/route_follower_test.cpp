#include "geometry/route_follower.hpp"

#include <gtest/gtest.h>

namespace sightline::test {
namespace {

TEST(RouteFollowing, CarriesItsStrideRoundCornersAndOverLinks) {
    Route route;
    route.points = {{0, 0, 0}, {4, 0, 0}, {4, 3, 0}, {4, 3, 8}};
    route.links = {{"lift", 1}};
    RouteFollower follower(route);
    follower.advance(5.5);
    EXPECT_EQ(follower.position(), (Vec3{4, 1.5, 0}));
    EXPECT_TRUE(follower.isOnLink());
    follower.advance(3.5);
    EXPECT_EQ(follower.remainingPoints(), (std::vector<Vec3>{{4, 3, 2}, {4, 3, 8}}));
    EXPECT_FALSE(follower.isOnLink() || follower.hasArrived());
    follower.advance(100);
    EXPECT_TRUE(follower.hasArrived());
    EXPECT_EQ(follower.position(), route.points.back());
}

} // namespace
} // namespace sightline::test
