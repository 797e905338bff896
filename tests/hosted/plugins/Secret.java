/** A class of the host's that is in no shared package. */
public class Secret {}
