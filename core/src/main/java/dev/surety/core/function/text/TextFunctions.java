package dev.surety.core.function.text;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Determinism;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Family;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import javax.annotation.Nullable;

/** Functions of text, and casts to and from it. */
public final class TextFunctions implements Family {
  @Nullable
  @Override
  public Rule rule(Call call) {
    Rule rule = !call.operands().isEmpty() && isPlain(call) ? ofText(call) : null;
    return rule != null ? rule : ofAnyType(call);
  }

  /** Whether it starts with a text, and has no operand or result whose equality is not known. */
  private static boolean isPlain(Call call) {
    return call.operand(0).type().is(Type.Kind.VARCHAR)
        && call.template().isEmpty()
        && !call.type().sql().contains("COLLATE")
        && call.operands().stream().noneMatch(operand -> operand.type().sql().contains("COLLATE"));
  }

  @Nullable
  private static Rule ofText(Call call) {
    switch (call.name()) {
      case "||":
        return allAreText(call) ? Concatenation.strict() : null;
      case "concat":
        return allAreText(call) ? Concatenation.skippingNulls() : null;
      case "concat_ws":
        return allAreText(call) ? Concatenation.separated() : null;
      case "length":
      case "len":
      case "char_length":
      case "character_length":
        return Measures.length();
      case "strlen":
        return Measures.size("bytes", 1, Rewrites.WIDEST);
      case "bit_length":
        return Measures.size("bits", Byte.SIZE, Byte.SIZE * Rewrites.WIDEST);
      case "length_grapheme":
        return Measures.size("graphemes", 0, 1);
      case "lower":
      case "lcase":
        return LetterCase.LOWER.rule();
      case "upper":
      case "ucase":
        return LetterCase.UPPER.rule();
      case "trim":
      case "ltrim":
      case "rtrim":
        return Slices.trim(!call.name().equals("rtrim"), !call.name().equals("ltrim"));
      case "substring":
      case "substr":
        return Slices.substring(call, false);
      case "array_extract":
      case "list_extract":
      case "list_element":
        return Slices.substring(call, true);
      case "left":
      case "right":
        return Slices.end(call, call.name().equals("left"));
      case "lpad":
      case "rpad":
        return Rewrites.pad(call, call.name().equals("lpad"));
      case "repeat":
        return Rewrites.repeat(call);
      case "replace":
        return Rewrites.replace();
      case "translate":
        return Rewrites.translate();
      case "reverse":
        return Rewrites.reverse();
      case "format":
      case "printf":
        return Formats.of(call, call.name().equals("printf"));
      case "ascii":
        return Measures.firstCharacter(0);
      case "unicode":
      case "ord":
        return Measures.firstCharacter(-1);
      case "levenshtein":
      case "editdist3":
      case "damerau_levenshtein":
        return Measures.distance();
      default:
        return ofSearch(call);
    }
  }

  @Nullable
  private static Rule ofSearch(Call call) {
    switch (call.name()) {
      case "starts_with":
      case "prefix":
      case "^@":
        return Searches.affix(true);
      case "ends_with":
      case "suffix":
        return Searches.affix(false);
      case "contains":
        return Searches.contains();
      case "strpos":
      case "instr":
      case "position":
        return Searches.position();
      case "~~":
      case "like_escape":
        return Searches.like(call, false, false);
      case "!~~":
      case "not_like_escape":
        return Searches.like(call, false, true);
      case "~~*":
      case "ilike_escape":
        return Searches.like(call, true, false);
      case "!~~*":
      case "not_ilike_escape":
        return Searches.like(call, true, true);
      case "string_split":
      case "str_split":
      case "string_to_array":
      case "split":
        return Splits.list(call);
      case "split_part":
        return Splits.part();
      case "regexp_matches":
      case "regexp_full_match":
        return Regexes.test(call, call.name().equals("regexp_full_match"));
      case "regexp_extract":
        return Regexes.extract(call);
      case "regexp_extract_all":
        return Regexes.extractAll(call);
      case "regexp_replace":
        return Regexes.replace(call);
      case "string_split_regex":
      case "str_split_regex":
      case "regexp_split_to_array":
        return Regexes.split(call);
      default:
        return null;
    }
  }

  @Nullable
  private static Rule ofAnyType(Call call) {
    switch (call.name()) {
      case "md5":
        return Digests.hexadecimal(call, 32);
      case "sha1":
        return Digests.hexadecimal(call, 40);
      case "sha256":
        return Digests.hexadecimal(call, 64);
      case "md5_number":
        return Digests.numeric(call);
      case "hash":
      case "typeof":
        return Entry.seeingNulls().giving(ValueSet.any(call.type()).withNull(false));
      case "uuid":
      case "gen_random_uuid":
      case "uuidv4":
      case "uuidv7":
        return Entry.strict().varying(Determinism.VOLATILE);
      case "version":
      case "current_database":
      case "current_schema":
        return Entry.nullable().varying(Determinism.PER_RUN);
      case "chr":
        return Measures.character(call);
      case "jaro_similarity":
      case "jaro_winkler_similarity":
        return Measures.similarity();
      case "jaccard":
        return Measures.similarity().raising(FaultKind.INVALID_ARGUMENT);
      case "hex":
      case "to_hex":
      case "base64":
      case "to_base64":
      case "encode":
      case "url_encode":
      case "regexp_escape":
      case "bin":
      case "to_binary":
      case "strip_accents":
      case "nfc_normalize":
      case "~~~":
      case "octet_length":
      case "format_bytes":
      case "formatreadablesize":
      case "formatreadabledecimalsize":
      case "parse_filename":
      case "parse_dirname":
      case "parse_dirpath":
      case "parse_path":
        return call.operands().size() == 1 || call.name().equals("~~~")
            ? Entry.strict()
            : Entry.seeingNulls();
      case "unhex":
      case "from_hex":
      case "unbin":
      case "from_binary":
      case "from_base64":
      case "decode":
      case "url_decode":
      case "hamming":
      case "mismatches":
      case "to_base":
      case "bar":
      case "substring_grapheme":
      case "left_grapheme":
      case "right_grapheme":
        return Entry.nullable().raising(FaultKind.INVALID_ARGUMENT);
      default:
        return null;
    }
  }

  private static boolean allAreText(Call call) {
    return call.operands().stream().allMatch(operand -> operand.type().is(Type.Kind.VARCHAR));
  }

  @Nullable
  @Override
  public Rule rule(Cast cast) {
    Type from = cast.operand().type();
    if (cast.type().is(Type.Kind.VARCHAR)) {
      return from.isTemporal() ? null : ToText.of(from);
    }
    return from.is(Type.Kind.VARCHAR) && FromText.reads(cast.type()) ? new FromText(cast) : null;
  }
}
