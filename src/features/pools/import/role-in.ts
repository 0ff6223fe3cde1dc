const MOST_WORDS = 8;
const MOST_HAN = 20;
const OPENING = /^(?:(?:i am|i['’]m|as|you are) )?(?:(?:an?|the|another) )?/i;
/** Where a description goes on from who the person is to what they do or like. */
const AFTER_ROLE =
  /[,.;:(](?= |$)| {2}\(|(?<=[eo]r|ist|ian|[ae]nt|yst) [a-z]+(?:ing|ed) | (?:who|whose|that|which|with|from|in|at|near|now|familiar|for|and (?:is|has|an?)|known|based|interested|passionate|focused|committed|dedicated|responsible|eager|[a-z]+ing (?:an?|the|their|his|her|in|on|to|for|with|at|about|as)|seeking|looking|working|studying)\b/i;

/** The role in a person's description of one sentence: "baker" in "A baker who sells at markets". */
export function roleIn(description: string): string {
  if (/^\P{L}*\p{sc=Han}/u.test(description)) {
    const clause = description.split(/[，。；,;]/)[0]!.replace(/^(?:我是)?(?:一[个位名個])?/, '');
    return (clause.split('的').at(-1) || clause || description).slice(0, MOST_HAN);
  }
  const role = description.replace(OPENING, '').split(AFTER_ROLE)[0]!.trim() || description;
  return role.split(/\s+/).slice(0, MOST_WORDS).join(' ');
}
