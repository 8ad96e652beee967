package sightline;

import java.nio.charset.StandardCharsets;

/** The way to the C API. Each byte array is a {@link Packet}, and a result of null means that there is no answer. */
final class Native {
    // The values of sightline_list.
    static final int OBSTACLES = 0;
    static final int ZONES = 1;
    static final int LINKS = 2;
    static final int SUB_GRAPHS = 3;
    static final int REGIONS = 4;
    static final int COMPONENTS = 5;

    static { System.loadLibrary("sightline-java"); }

    private Native() {}

    /** The native side calls this. */
    static void fail(int code, byte[] message) {
        throw new SightlineException(SightlineException.Code.values()[code - 1],
                                     new String(message, StandardCharsets.UTF_8));
    }

    static long open(long handle) {
        if (handle == 0) {
            throw new IllegalStateException("this has been closed");
        }
        return handle;
    }

    static native long createMap(byte[] surface);
    static native long readMap(byte[] path);
    static native byte[] mapWarnings(long map);
    static native byte[] mapAgentNames(long map);
    static native byte[] mapAgent(long map, byte[] name);
    static native byte[] getSettings(long map);
    static native void setSettings(long map, byte[] settings);
    static native void setComponents(long map, byte[] names);
    static native void setRegionValue(long map, byte[] names, double value, boolean isCost);
    static native void addToMap(long map, int list, byte[] item);
    static native void addBody(long map, byte[] profile);
    static native void destroyMap(long map);

    static native long buildWorld(long map, int threads);
    static native void edit(long world, byte[] edits);
    static native void reshapeObstacle(long world, byte[] obstacle);
    static native void enable(long world, int list, byte[] id, boolean enabled);
    static native void setRegionCosts(long world, byte[] regionAndCosts);
    static native void prepare(long world, byte[] profile, int threads);
    static native void startRecording(long world);
    static native void saveRecording(long world, byte[] path);
    static native byte[] summary(long world);
    static native byte[] floorHeights(long world, double x, double z);
    static native byte[] surface(long world);
    static native byte[] names(long world, int list);
    static native byte[] item(long world, int list, byte[] id);
    static native void destroyWorld(long world);

    static native long createSearch(long world, byte[] query);
    static native long copySearch(long search);
    static native void restart(long search, byte[] query);
    static native void moveStart(long search, double x, double y, double z);
    static native void moveGoal(long search, double x, double y, double z);
    static native int advance(long search, long steps);
    static native int advancePartial(long search, long steps);
    static native byte[] route(long search);
    static native double cost(long search);
    static native byte[] linkAt(long search, int point);
    static native byte[] reason(long search);
    static native byte[] causes(long search);
    static native byte[] searchWarnings(long search);
    static native byte[] effort(long search);
    static native void keepEvents(long search, boolean keeps);
    static native byte[] events(long search);
    static native void destroySearch(long search);

    static native long createSpatial(long world, byte[] profile);
    static native byte[] groundAt(long spatial, double x, double y, double z);
    static native byte[] nearestPoint(long spatial, double x, double y, double z, double within);
    static native byte[] nearestWall(long spatial, double x, double y, double z, double within);
    static native byte[] raycast(long spatial, double x, double y, double z, double toX, double toZ);
    static native byte[] moveAlongSurface(long spatial, double x, double y, double z, double toX, double toZ);
    static native int connects(long spatial, double x, double y, double z, double toX, double toY, double toZ,
                               double snap);
    static native byte[] bestGoal(long spatial, byte[] fromAndGoals, double snap);
    static native byte[] randomPoint(long spatial, double x, double y, double z, long seed, double within);
    static native byte[] graph(long spatial);
    static native void destroySpatial(long spatial);

    static native long createCrowd(long world);
    static native int addAgent(long crowd, byte[] queryAndMotion);
    static native void removeAgent(long crowd, int id);
    static native void send(long crowd, int id, double x, double y, double z);
    static native void stop(long crowd, int id);
    static native void resume(long crowd, int id);
    static native void warp(long crowd, int id, double x, double y, double z);
    static native void drive(long crowd, int id, double x, double y, double z, double velocityX, double velocityZ);
    static native void finishLink(long crowd, int id);
    static native void setMotion(long crowd, int id, byte[] motion);
    static native byte[] getMotion(long crowd, int id);
    static native byte[] update(long crowd, double seconds, long budgetSteps, double budgetSeconds);
    static native byte[] agent(long crowd, int id);
    static native byte[] positions(long crowd, byte[] ids);
    static native byte[] routeLeft(long crowd, int id);
    static native byte[] link(long crowd, int id);
    static native byte[] agentReason(long crowd, int id);
    static native byte[] agentCauses(long crowd, int id);
    static native void destroyCrowd(long crowd);

    static native void setName(long search, byte[] name);
    static native void setLabel(long crowd, int id, byte[] name, int colour);
    static native long openLive(long world, int port, byte[] tokenAndAddress);
    static native int applyLiveEdits(long live);
    static native int livePort(long live);
    static native boolean isLiveAttached(long live);
    static native void destroyLive(long live);
}
