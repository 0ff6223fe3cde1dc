// The functions of retail.yaml.

/** Works out + - * / and brackets, to two places. */
export function arithmetic(text) {
  const tokens = text.match(/\d+\.?\d*|\.\d+|\S/g) ?? [];
  const factor = () => {
    const token = tokens.shift();
    if (token === '-' || token === '+') return (token === '-' ? -1 : 1) * factor();
    if (token !== '(') return Number(token);
    const value = sum();
    return tokens.shift() === ')' ? value : Number.NaN;
  };
  const product = () => {
    let value = factor();
    while (tokens[0] === '*' || tokens[0] === '/') value = tokens.shift() === '*' ? value * factor() : value / factor();
    return value;
  };
  const sum = () => {
    let value = product();
    while (tokens[0] === '+' || tokens[0] === '-')
      value = tokens.shift() === '+' ? value + product() : value - product();
    return value;
  };
  const value = sum();
  if (tokens.length > 0 || !Number.isFinite(value)) throw new Error('that is no arithmetic');
  return String(Number(value.toFixed(2)));
}
