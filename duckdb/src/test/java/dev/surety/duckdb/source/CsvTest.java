package dev.surety.duckdb.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.core.engine.Breach;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Names;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest extends InFolder {
  private static final String COLUMNS = "id BIGINT NOT NULL; full_name VARCHAR";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,full_name\n1,\"a, b\"\n2,\n3,c\n",
        "\ufeffid,full_name\r\n1,\"a, b\"\r\n2,\r\n3,c",
        "\ufeff\"id\",\"full_name\"\n\"1\",\"a, b\"\n\"2\",\"\"\n\"3\",\"c\"\n",
        "id,full_name\r1,\"a, b\"\r2,\r3,c\r",
        "id,full_name\n1,\"a, b\"\r\n2,\n3,c\r\n",
        "id;full_name\n1;a, b\n2;\n3;c\n",
        "id\tfull_name\n1\ta, b\n2\t\n3\tc\n",
        "sep=|\nid|full_name\n1|a, b\n2|\n3|c\n",
        "full_name,other,id\n\"a, b\",x,1\n,x,2\nc,x,3\n",
        " ID , Full Name \n 1 ,  \"a, b\"  \n2, \n3, c \n",
        "Report,\n,\nid,full_name\n1,\"a, b\"\n2,\n3,c\n",
        "\ufeff\r\n\r\nReport\r\n\r\nid,full_name\r\n1,\"a, b\"\r\n2,\r\n3,c\r\n",
        "\r\rReport\r\rid,full_name\r1,\"a, b\"\r2,\r3,c\r",
        "\"Two\nline\ntitle\"\nid,full_name\n1,\"a, b\"\n2,\n3,c\n",
        "# Exported: Monday, noon\n# A 5\" disk\nid,full_name\n1,\"a, b\"\n2,\n3,c\n",
        "id,full_name\n\n1,\"a, b\"\n   \n2,\n,\n3,c\n,\n\n\n",
        "id,full_name,\n1,\"a, b\",\n2,,\n3,c\n",
      })
  void aFileAsPeopleSaveItGivesTheCleanRows(String text) {
    assertThat(folder.write("t.CSV", text).read("t.CSV", COLUMNS))
        .containsExactly("1|a, b", "2|NULL", "3|c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "`` | t.csv: the file is empty",
        "~ ~ | t.csv: the file is empty",
        "id,full_name~1,a~2~3,c~ | line 3: expected 2 values separated by \",\", but found 1",
        "id,full_name~1,a~2,b,c~3,d,e~4,f,g~ | line 3: expected 2 values separated by \",\", but found 3",
        "id,full_name~1,a,,b~ | line 2: expected 2 values",
        "id,full_name~1,a~2,\"b~3,c~ | line 3: a quote is never closed",
        "id,full_name~1,\"a\"b~ | line 2: text follows a closing quote",
        "id,ful_name~1,a~ | no column full_name among \"id, ful_name\"; did you mean ful_name?",
        "1,a~2,b~ | see the csv settings delim, skip and header",
        "id,full_name,ID~1,a,2~ | more than one column named id",
        "key,name~1,a~id,full_name~2,b~ | line 1: this may be a row, but the header is on line 3",
      })
  void aMalformedFileIsBadInput(String text, String message) {
    RunException refusal = folder.write("t.csv", text.replace('~', '\n')).refusal("t.csv", COLUMNS);

    assertThat(refusal).hasMessageContaining(message);
    assertThat(refusal.kind()).isEqualTo(RunException.Kind.BAD_INPUT);
  }

  @Test
  void namesTheLineOfTextThatIsNotUtf8() {
    String rows = "id,full_name\n" + "1,a\n".repeat(100) + "2,Zo\u00eb\n";
    folder.write("t.csv", rows.getBytes(StandardCharsets.ISO_8859_1));

    assertThat(folder.refusal("t.csv", COLUMNS))
        .hasMessageContaining("line 102: the text is not UTF-8");
  }

  @Test
  void countsEveryMisfitAndGivesTheLineOfTheFirstFew() {
    folder.write("t.csv", "Title\nid,full_name\n1,\"two\nlines\"\n\n,b\n" + "1.5,c\n".repeat(7));

    List<Breach> breaches = folder.refusal("t.csv", COLUMNS).breaches();

    assertThat(breaches)
        .extracting(Breach::summary)
        .containsExactly("t: 7 rows break id BIGINT", "t: 1 row breaks not_null(id)");
    assertThat(breaches.get(0).details())
        .hasSize(Breach.SHOWN)
        .startsWith(
            "t.csv, line 7: id is \"1.5\", which is not a whole number, as BIGINT requires");
    assertThat(breaches.get(1).details())
        .containsExactly("t.csv, line 6: id is NULL, but is declared NOT NULL");
    assertThat(breaches.get(1).sample().cells())
        .containsExactly(List.of(Optional.empty(), Optional.of("b")));
  }

  @Test
  void aRowMayStartWithAHash() {
    folder.write("t.csv", "full_name,id\n#1,1\n#2,2\n");

    assertThat(folder.read("t.csv", COLUMNS)).containsExactly("1|#1", "2|#2");
  }

  @Test
  void spacesAreKeptInsideQuotesOrWhenAskedFor() {
    folder.write("t.csv", "id,full_name\n1,\" a \"\"b\"\" \"\n 2, c \n");

    assertThat(folder.read("t.csv", COLUMNS)).containsExactly("1| a \"b\" ", "2|c");
    assertThat(folder.read("t.csv", COLUMNS, "trim", "false"))
        .containsExactly("1| a \"b\" ", "2| c ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "  \n"})
  void bareSeparatorsAreARowWhereAllColumnsMayBeNull(String untidy) {
    folder.write("t.csv", "a,b\n1,2\n,\n" + untidy);

    assertThat(folder.read("t.csv", "a BIGINT; b BIGINT")).containsExactly("1|2", "NULL|NULL");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "  \n"})
  void anEmptyTextIsNotNullOnceSomethingElseIs(String untidy) {
    folder.write("t.csv", "n,s\nNA,NA\n,\n" + untidy);

    assertThat(folder.read("t.csv", "n BIGINT; s VARCHAR", "nullstr", "NA"))
        .containsExactly("NULL|NULL", "NULL|");
  }

  @Test
  void settingsSayWhereTheRowsAre() {
    folder.write("a.dat", "x::y\nid::full_name\n1::a:b\n").write("b.csv", "1;a\n2;b\n");

    assertThat(folder.read("a.dat", COLUMNS, "delim", "::", "skip", "1")).containsExactly("1|a:b");
    assertThat(folder.read("b.csv", COLUMNS, "header", "false")).containsExactly("1|a", "2|b");
  }

  @Test
  void aHeaderAloneIsAnEmptyTable() {
    assertThat(folder.write("t.csv", "id,full_name").read("t.csv", COLUMNS)).isEmpty();
  }

  @Test
  void readsAVeryLongValue() {
    String name = "x".repeat(3_000_000);

    assertThat(
            folder.write("t.csv", "id,full_name\n1," + name + "\n").read("t.csv", COLUMNS).get(0))
        .hasSize(name.length() + 2);
  }

  /** The lexer and DuckDB must agree on every file that both read. */
  @Test
  void anUntidyLineChangesNoOtherRow() {
    Random random = new Random(7);
    List<String> pieces =
        List.of("a", "\u00e9", ",", ";", "\"", "\n", "\r\n", "\\", "#", "'", "\t", "b c");
    StringBuilder text = new StringBuilder("id,full_name\n");
    List<String> expected = new ArrayList<>();
    for (int id = 0; id < 3000; id++) {
      StringBuilder name = new StringBuilder();
      random.ints(1 + random.nextInt(6), 0, pieces.size()).forEach(i -> name.append(pieces.get(i)));
      boolean bare = name.toString().matches("[^,\r\n\"][^,\r\n]*");
      text.append(id).append(',').append(bare ? name : Names.quote(name.toString())).append('\n');
      expected.add(id + "|" + name);
    }
    folder.write("tidy.csv", text.toString()).write("untidy.csv", text + "  \n");

    assertThat(folder.read("tidy.csv", COLUMNS)).isEqualTo(expected);
    assertThat(folder.read("untidy.csv", COLUMNS)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "delim,\"",
    "skip,-1",
    "trim,yes",
    "dateformat,DD/MM/YYYY",
    "decimal_separator,;",
    "quote,x"
  })
  void aWrongSettingIsRefused(String key, String value) {
    assertThatThrownBy(() -> Folder.options(key, value))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("must be");
  }
}
