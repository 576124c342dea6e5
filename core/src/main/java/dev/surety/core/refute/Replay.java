package dev.surety.core.refute;

/** An engine that runs plans on a few given rows. */
public interface Replay {}
