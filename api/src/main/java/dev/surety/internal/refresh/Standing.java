package dev.surety.internal.refresh;

import dev.surety.core.contract.Source;
import dev.surety.core.plan.Names;
import dev.surety.core.store.Version;
import dev.surety.duckdb.version.Contents;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Where a sink stands with its job and the pinned inputs. Finding that out reads no rows. */
final class Standing {
  /** Why what it holds is of no use, if it is not. */
  final Optional<String> replacement;

  /** The versions from which its rows were computed. */
  final Map<String, Version> versions;

  /** Whether its rows are sure to be those of the pinned versions. */
  final boolean current;

  /**
   * Also notes the versions in {@code outcome}.
   *
   * @throws RunException if the sink holds rows that must not be overwritten
   */
  Standing(Job job, Contents contents, Round round, Outcome outcome) {
    Optional<CommitRecord> record = CommitRecord.of(contents, outcome.sink);
    if (record.isPresent() && !round.full) {
      requireOwn(record.get(), job, contents, outcome.sink);
    }
    this.versions = record.map(found -> found.inputs).orElse(Map.of());
    if (record.isEmpty() || round.full) {
      this.replacement =
          Optional.of(
              record.isEmpty() ? "it is the first refresh" : "a full refresh was asked for");
    } else if (!record.get().digest.equals(job.declaration.digest)) {
      this.replacement = Optional.of("its plan or contract changed");
    } else {
      this.replacement =
          contents.fits() ? Optional.empty() : Optional.of("the sink must be laid out anew");
    }

    boolean same = replacement.isEmpty() && !job.timed;
    for (Map.Entry<String, Source> input : job.inputs.entrySet()) {
      Feed feed = round.feed(input.getValue());
      Optional<Version> held = Optional.ofNullable(versions.get(input.getKey()));
      Outcome.Read read =
          new Outcome.Read(
              input.getKey(), held.map(Version::number), feed.snapshot.version().number());
      if (feed.isAt(held.orElse(null))) {
        read.behind = OptionalLong.of(0);
      } else {
        same = false;
        held.ifPresent(version -> read.behind = feed.snapshot.commitsSince(version));
      }
      outcome.inputs.add(read);
    }
    this.current = same;
  }

  private static void requireOwn(CommitRecord record, Job job, Contents contents, String label) {
    String remedy = "; a full refresh (--full) replaces its rows";
    if (!Names.fold(record.model).equals(Names.fold(job.declaration.model))) {
      throw CommitRecord.refusal(
          label + " holds the model " + record.model + ", not " + job.table + remedy);
    }
    Optional<String> foreign = contents.foreignWrite();
    if (foreign.isPresent()) {
      throw CommitRecord.refusal(
          label + " was changed by another writer: " + foreign.get() + remedy);
    }
  }
}
