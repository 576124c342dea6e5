package dev.surety.core.smt;

import com.microsoft.z3.Native;
import com.microsoft.z3.Z3Exception;
import java.io.IOException;

/** The Z3 library that ships with Surety. Making one throws a LinkageError where it cannot load. */
final class BundledZ3 implements Channel {
  private final long context;

  BundledZ3() {
    long config = Native.mkConfig();
    context = Native.mkContextRc(config);
    Native.delConfig(config);
    Native.setInternalErrorHandler(context);
  }

  @Override
  public String send(String commands) throws IOException {
    try {
      return Native.evalSmtlib2String(context, commands);
    } catch (Z3Exception e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    Native.delContext(context);
  }
}
