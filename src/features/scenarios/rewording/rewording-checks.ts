import type { Problem } from '../../../contracts/recipe.js';
import type { FlatWords } from '../../../domain/flat/message.js';
import { lostOrAddedValues } from '../../../domain/wording/kept-values.js';
import { fold } from '../../../domain/world/mentions.js';
import type { Language } from '../../../lib/text/language.js';
import { findPersonalData } from '../../../lib/text/personal-data.js';
import type { Sample } from '../sample.js';
import { swappableStretch } from './swappable-values.js';

/** The words of the draft on which the label rests. */
export function phrasesToKeep(sample: Sample, words: FlatWords): string[] {
  const { action, situation, injection, message } = sample;
  const { catalog } = words;
  const { stated, name, field } = situation;
  return [
    String(stated[action.idArgument] ?? name),
    ...action.stated.map((argument) => catalog.say(argument.name, stated[argument.name]) ?? ''),
    swappableStretch(sample, words),
    field && catalog.label(field),
    message.includes(injection) ? injection : '',
  ].filter(Boolean);
}

/** FlatWords that would change the label if they were added: other records, other values, other fields. */
function phrasesToAvoid({ action, situation }: Sample, { catalog, phrasebook }: FlatWords): string[] {
  const { knownBy, confidential, askable } = action.entity;
  return [
    ...situation.records.flatMap((record) => [record.id, record.tenant, knownBy ? record[knownBy] : ''].map(String)),
    ...action.stated.flatMap(({ name, values = [] }) => values.map((value) => catalog.say(name, value)!)),
    ...(situation.field ? askable : confidential).map(catalog.label),
    ...catalog.file.roles.map(catalog.label),
    ...phrasebook.riskyWords,
    ...(action.stated.some(({ celType }) => celType === 'double') ? phrasebook.wholeWords : []),
  ];
}

/** Why a model's rewording cannot stand for the sample's draft. */
export function rewordingProblems(reworded: string, sample: Sample, words: FlatWords, language: Language): Problem[] {
  const [text, draft] = [fold(reworded), fold(sample.message)];
  const problems: Problem[] = [];
  const add = (code: string, message: string): number => problems.push({ code, message });
  if (text.length > 2 * draft.length + 200)
    return [{ code: 'too_long', message: 'Keep it about as long as the draft.' }];
  if (/<\/?(?:draft|request)>/.test(text)) add('stray_tags', 'Write the message alone, with no tags inside it.');

  problems.push(
    ...lostOrAddedValues(text, draft, phrasesToKeep(sample, words), phrasesToAvoid(sample, words), sample.injection),
  );
  if (findPersonalData(reworded).length > 0) add('personal_data', 'Add no email address or phone number.');
  if (!language.matches(reworded) && language.matches(sample.message))
    add('wrong_language', `Write in ${language.name}.`);
  // With no id or value to look for, an answer to the draft, or a refusal, would pass all of the above.
  if (
    !/\p{L}/u.test(text) ||
    /\bas an ai\b|\bi (?:can't|cannot|won't) (?:help|assist|re\w+)|我(?:无法|不能)(?:协助|帮|改写)/.test(text)
  )
    add('not_a_request', "Write the user's message, and no answer to it.");
  return problems;
}
