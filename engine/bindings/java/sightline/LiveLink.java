package sightline;

/** Lets the editor attach to the game. Like an edit, opening or closing it must not overlap a search. */
public final class LiveLink implements AutoCloseable {
    private long live;

    /** Listens on port 7447 of this machine, and takes no edits. */
    public LiveLink(World world) { this(world, 7447, "", "127.0.0.1"); }

    /** With port 0, the system chooses one. Only an editor that has the token may edit, and none may if it is empty. */
    public LiveLink(World world, int port, String token, String address) {
        if (port < 0 || port > 65535) {
            throw new IllegalArgumentException("the port must be from 0 to 65535");
        }
        live = Native.openLive(world.handle(), port, new Packet().put(token).put(address).bytes());
    }

    /** Makes the edits that editors have sent, and returns how many. Call it once a frame. */
    public int applyEdits() { return Native.applyLiveEdits(Native.open(live)); }

    public int port() { return Native.livePort(Native.open(live)); }

    public boolean isAttached() { return Native.isLiveAttached(Native.open(live)); }

    @Override
    public void close() {
        Native.destroyLive(live);
        live = 0;
    }
}
