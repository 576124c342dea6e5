package dev.surety.duckdb.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.engine.RunException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest extends InFolder {
  private static final String COLUMNS = "id BIGINT NOT NULL; full_name VARCHAR";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id':1,'full_name':'a'}\n{'id':2,'full_name':null}\n{'id':3,'full_name':'c'}\n",
        "\ufeff{'full_name':'a','id':1}\r\n\r\n  \r\n  {'id':2}\r\n{'id':'3','full_name':'c','more':[1]}",
        "{'id':1,'Full Name':'a'}\n{'ID':2}\n{'Id ':3.0,'fullName':'c'}\n",
        "[\n  {\n    'id':1,'full_name':'a'\n  },\n  {'id':2},\n  {'id':3,'full_name':'c'}\n]\n",
      })
  void eachObjectIsBoundByItsOwnKeys(String text) {
    assertThat(write(text).read("t.jsonl", COLUMNS)).containsExactly("1|a", "2|NULL", "3|c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "~ ~ | the file is empty",
        "{'id':1}~{'id':2~{'id':3}~ | row 2 is not valid JSON",
        "{'id':1}~{'id':2,'full_na | row 2 is not valid JSON",
        "// exported~{'id':1}~ | row 1 is not valid JSON",
        "[{'id':1},{'id' | Malformed JSON",
        "{'id':1}~5~ | row 2 is not an object",
        "{'id':1}~null~ | row 2 is not an object",
        "{'id':1}~{'id':2,'ID':3}~ | row 2 has a key twice",
        "{'rows':[{'id':1}]} | there is no column id among \"rows\"",
      })
  void aMalformedFileIsBadInput(String text, String message) {
    RunException refusal = write(text.replace('~', '\n')).refusal("t.jsonl", COLUMNS);

    assertThat(refusal).hasMessageStartingWith("t.jsonl: ").hasMessageContaining(message);
    assertThat(refusal.kind()).isEqualTo(RunException.Kind.BAD_INPUT);
  }

  @Test
  void anEmptyArrayIsAnEmptyTable() {
    assertThat(write("[]").read("t.jsonl", COLUMNS)).isEmpty();
  }

  @Test
  void aMissingKeyBreaksNotNull() {
    assertThat(write("{'id':1}\n{'full_name':'b'}\n").refusal("t.jsonl", COLUMNS))
        .hasMessageContaining("t.jsonl, row 2: id is NULL, but is declared NOT NULL");
  }

  @Test
  void theTextForNullAppliesToJsonToo() {
    assertThat(write("{'n':'n/a'}").read("t.jsonl", "n BIGINT", "nullstr", "n/a"))
        .containsExactly("NULL");
  }

  @Test
  void textIsKeptAsItIs() {
    write("{'id':1,'full_name':''}\n{'id':2,'full_name':' \\u00e9 '}\n");

    assertThat(folder.read("t.jsonl", COLUMNS)).containsExactly("1|", "2| \u00e9 ");
  }

  @Test
  void aLongNumberInsideTextIsLeftAlone() {
    write(
        "{'s':': 12345678901234567890','t':'\\'k\\': 12345678901234567890','a/b':0.12345678901234567891}");

    assertThat(folder.read("t.jsonl", "a/b DECIMAL(38,20)"))
        .containsExactly("0.12345678901234567891");
  }

  @Test
  void readsNestedValuesAndRefusesABadElement() {
    write("{'s':{'n':1,'t':'x'},'j':'text','l':['a']}");

    assertThat(folder.read("t.jsonl", "s STRUCT(n INTEGER, t VARCHAR); j JSON"))
        .containsExactly("{'n': 1, 't': x}|\"text\"");
    assertThat(folder.refusal("t.jsonl", "l INTEGER[]").kind())
        .isEqualTo(RunException.Kind.DATA_REFUSED);
  }

  private Folder write(String text) {
    return folder.write("t.jsonl", text.replace('\'', '"'));
  }
}
