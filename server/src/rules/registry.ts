import { deletedRequired } from "./builder/deleted-required";
import { discardedCall } from "./builder/discarded-call";
import { droppedEntry } from "./builder/dropped-entry";
import { ineffectiveFlag } from "./builder/ineffective-flag";
import { keywordAsParam } from "./builder/keyword-as-param";
import { mistakenNotation } from "./builder/mistaken-notation";
import { nonObjectSchema } from "./builder/non-object-schema";
import { releaseDependentSchema } from "./builder/release-dependent-schema";
import { strayParam } from "./builder/stray-param";
import { unknownParamType } from "./builder/unknown-param-type";
import { closedRecord } from "./derive/closed-record";
import { hiddenParameters } from "./derive/hidden-parameters";
import { invalidDefault } from "./derive/invalid-default";
import { leakedParameter } from "./derive/leaked-parameter";
import { lostConstraints } from "./derive/lost-constraints";
import { lostRegexFlag } from "./derive/lost-regex-flag";
import { nonJsonType } from "./derive/non-json-type";
import { nullDefault } from "./derive/null-default";
import { optionalFlatten } from "./derive/optional-flatten";
import { parsedText } from "./derive/parsed-text";
import { refusedDefinition } from "./derive/refused-definition";
import { requiredOptional } from "./derive/required-optional";
import { reusedSchema } from "./derive/reused-schema";
import { uncallableTool } from "./derive/uncallable-tool";
import { unpairedAttribute } from "./derive/unpaired-attribute";
import { untypedParameter } from "./derive/untyped-parameter";
import { wrongSchemaKind } from "./derive/wrong-schema-kind";
import { floatEnum } from "./fail-closed/float-enum";
import { rejectedPatternProperties } from "./fail-closed/rejected-pattern-properties";
import { requiredNullable } from "./fail-closed/required-nullable";
import { unsatisfiableSchema } from "./fail-closed/unsatisfiable-schema";
import { coercedBoolean } from "./fail-open/coerced-boolean";
import { defaultedRequired } from "./fail-open/defaulted-required";
import { disabledValidation } from "./fail-open/disabled-validation";
import { enumFallthrough } from "./fail-open/enum-fallthrough";
import { forbiddenProperty } from "./fail-open/forbidden-property";
import { ignoredKeyword } from "./fail-open/ignored-keyword";
import { skippedSchema } from "./fail-open/skipped-schema";
import { uncheckedItems } from "./fail-open/unchecked-items";
import { uncheckedValue } from "./fail-open/unchecked-value";
import { unvalidatedDispatcher } from "./fail-open/unvalidated-dispatcher";
import { unvalidatedTool } from "./fail-open/unvalidated-tool";
import { demandedField } from "./handler/demanded-field";
import { differingDefault } from "./handler/differing-default";
import { droppedProperty } from "./handler/dropped-property";
import { lossyAccessor } from "./handler/lossy-accessor";
import { refusedValue } from "./handler/refused-value";
import { undeclaredRead } from "./handler/undeclared-read";
import { unhandledValue } from "./handler/unhandled-value";
import { unlistedArm } from "./handler/unlisted-arm";
import { unreadParam } from "./handler/unread-param";
import { unwrappedOptional } from "./handler/unwrapped-optional";
import type { ProblemRule, RuleInfo, SampleRule, ToolRule } from "./rule";
import { floatForInteger } from "./sample/float-for-integer";
import { misspeltArgument } from "./sample/misspelt-argument";
import { handledValue } from "./sample/handled-value";
import { slippedValue } from "./sample/slipped-value";
import { slotError } from "./sample/slot-error";
import { uncheckedCall } from "./sample/unchecked-call";
import { unexpectedPass } from "./sample/unexpected-pass";
import { unknownExpectation } from "./sample/unknown-expectation";
import { unknownTool } from "./sample/unknown-tool";
import { duplicateKey } from "./schema/duplicate-key";
import { malformedKeyword } from "./schema/malformed-keyword";
import { misplacedParameters } from "./schema/misplaced-parameters";
import { missingItems } from "./schema/missing-items";
import { misspeltKeyword } from "./schema/misspelt-keyword";
import { mistypedValue } from "./schema/mistyped-value";
import { undeclaredRequired } from "./schema/undeclared-required";
import { unknownKeyword } from "./schema/unknown-keyword";
import { unknownType } from "./schema/unknown-type";
import { unresolvedRef } from "./schema/unresolved-ref";
import { invalidConfig } from "./syntax/invalid-config";
import { syntaxError } from "./syntax/syntax-error";
import { unreadableInput } from "./syntax/unreadable-input";
import { unusedIgnore } from "./syntax/unused-ignore";
import { droppedKeyword } from "./target/dropped-keyword";
import { exceededLimit } from "./target/exceeded-limit";
import { refusedKeyword } from "./target/refused-keyword";
import { refusedName } from "./target/refused-name";
import { refusedShape } from "./target/refused-shape";
import { repeatedName } from "./target/repeated-name";

export const PROBLEM_RULES: readonly ProblemRule[] = [syntaxError, unreadableInput];

export const TOOL_RULES: readonly ToolRule[] = [
  unknownParamType,
  discardedCall,
  strayParam,
  mistakenNotation,
  droppedEntry,
  deletedRequired,
  ineffectiveFlag,
  nonObjectSchema,
  releaseDependentSchema,
  keywordAsParam,
  hiddenParameters,
  wrongSchemaKind,
  refusedDefinition,
  uncallableTool,
  leakedParameter,
  nullDefault,
  requiredOptional,
  parsedText,
  nonJsonType,
  lostConstraints,
  closedRecord,
  lostRegexFlag,
  invalidDefault,
  untypedParameter,
  reusedSchema,
  unpairedAttribute,
  optionalFlatten,
  misplacedParameters,
  misspeltKeyword,
  unknownKeyword,
  unknownType,
  malformedKeyword,
  duplicateKey,
  undeclaredRequired,
  mistypedValue,
  unresolvedRef,
  missingItems,
  ignoredKeyword,
  uncheckedItems,
  skippedSchema,
  forbiddenProperty,
  enumFallthrough,
  defaultedRequired,
  disabledValidation,
  uncheckedValue,
  unvalidatedDispatcher,
  unvalidatedTool,
  coercedBoolean,
  requiredNullable,
  rejectedPatternProperties,
  floatEnum,
  unsatisfiableSchema,
  undeclaredRead,
  lossyAccessor,
  unwrappedOptional,
  unreadParam,
  demandedField,
  droppedProperty,
  refusedValue,
  unlistedArm,
  unhandledValue,
  differingDefault,
  refusedKeyword,
  droppedKeyword,
  refusedShape,
  refusedName,
  exceededLimit,
  repeatedName,
];

export const SAMPLE_RULES: readonly SampleRule[] = [
  slotError,
  slippedValue,
  handledValue,
  unexpectedPass,
  misspeltArgument,
  floatForInteger,
  unknownTool,
  unknownExpectation,
  uncheckedCall,
];

export const RULES: readonly RuleInfo[] = [
  ...PROBLEM_RULES,
  invalidConfig,
  unusedIgnore,
  ...TOOL_RULES,
  ...SAMPLE_RULES,
];

export const RULE_NAMES = RULES.map((rule) => rule.name);
