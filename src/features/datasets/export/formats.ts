export const CONVERSATION_FORMATS = ['openai', 'trl', 'preference', 'llamafactory'] as const;
export type ConversationFormat = (typeof CONVERSATION_FORMATS)[number];

export const EXPORT_FORMATS = ['jsonl', 'csv', 'parquet', 'hf', 'workspaces', ...CONVERSATION_FORMATS] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export function extensionOf(format: ExportFormat): string {
  if (format === 'csv' || format === 'jsonl') return `.${format}`;
  if (format === 'llamafactory') return '.jsonl';
  return format === 'parquet' || format === 'hf' ? '.parquet' : `.${format}.jsonl`;
}

/** The file that goes with each of a format's: the labels of OpenAI's rows, or LLaMA-Factory's preference pairs. */
export function companionOf(file: string, format: ExportFormat): string | undefined {
  const word = format === 'openai' ? 'labels' : format === 'llamafactory' && 'preference';
  return word ? `${file.replace(/\.jsonl$/i, '')}.${word}.jsonl` : undefined;
}
