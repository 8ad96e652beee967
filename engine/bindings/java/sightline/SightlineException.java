package sightline;

/** A call that the engine refused, with the cause in words. It changed nothing. */
public final class SightlineException extends RuntimeException {
    /** In the order of the C API's numbers. */
    public enum Code {
        INVALID_INPUT, NOT_FOUND, WRONG_STATE, NULL_ARGUMENT, FILE_ERROR, UNSUPPORTED, OUT_OF_MEMORY, INTERNAL_ERROR
    }

    private static final long serialVersionUID = 1;

    public final Code code;

    SightlineException(String message) { this(Code.INVALID_INPUT, message); }

    SightlineException(Code code, String message) {
        super(message);
        this.code = code;
    }
}
