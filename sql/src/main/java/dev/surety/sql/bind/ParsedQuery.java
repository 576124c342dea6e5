package dev.surety.sql.bind;

import java.util.List;

/** A query that is parsed but not yet bound, with the tables that it reads. */
public final class ParsedQuery {
  private final String sql;
  private final Node root;
  private final Survey survey;

  ParsedQuery(String sql, Node root) {
    this.sql = sql;
    this.root = root;
    this.survey = Survey.of(root);
  }

  public String sql() {
    return sql;
  }

  /** Each mention of a table or a file, in the order of the text. CTEs are not among them. */
  public List<Reference> references() {
    return survey.references();
  }

  Node root() {
    return root;
  }

  Survey survey() {
    return survey;
  }

  /** A table or a file that a query names. {@link Environment#find} looks it up. */
  public static final class Reference {
    private final String name;
    private final boolean file;
    private final int position;

    Reference(String name, boolean file, int position) {
      this.name = name;
      this.file = file;
      this.position = position;
    }

    /** The path, or the name as written, its parts joined by dots. */
    public String name() {
      return name;
    }

    public boolean isFile() {
      return file;
    }

    public int position() {
      return position;
    }
  }
}
