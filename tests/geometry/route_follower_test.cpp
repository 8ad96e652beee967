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

TEST(RouteFollowing, KeepsItsPlaceOnTheRouteWhenSteeredBesideIt) {
    Route route;
    route.points = {{0, 0, 0}, {4, 0, 0}, {4, 3, 0}, {4, 3, 8}};
    route.links = {{"lift", 1}};
    RouteFollower follower(Vec3{1, 0, 1});
    EXPECT_TRUE(follower.ahead().empty());
    follower.follow(route);
    EXPECT_EQ(follower.position(), (Vec3{1, 0, 1}));
    EXPECT_EQ(follower.ahead().front(), route.points[1]);
    EXPECT_TRUE(follower.isLinkNext());

    follower.moveTo(route.points[1]);
    follower.passNextPoint();
    EXPECT_TRUE(follower.isOnLink());
    EXPECT_TRUE(follower.approachNextPoint(100));
    EXPECT_EQ(follower.position(), route.points[2]);
}

} // namespace
} // namespace sightline::test
