package dev.surety.core.smt;

import java.io.IOException;

/** A conversation with Z3 in SMT-LIB text. */
interface Channel extends AutoCloseable {
  /** Sends commands and returns all that they print. */
  String send(String commands) throws IOException;

  @Override
  void close();
}
