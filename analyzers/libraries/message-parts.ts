/**
 * The parts of a model's message that carry a file, by their `type`, with the fields that hold it.
 * Google's and Bedrock's parts have no type.
 */
export const ATTACHMENT_PARTS = new Map([
  ['file', ['data', 'file', 'url']],
  ['image', ['image', 'source', 'data', 'url']],
  ['document', ['source']],
  ['image_url', ['image_url']],
  ['input_image', ['image_url', 'image', 'file_id']],
  ['input_file', ['file_data', 'file', 'file_url', 'file_id']],
  ['media', ['data']],
  ['', ['inlineData', 'fileData']],
]);

/** Bedrock's parts have these fields, which are too common to count without a `source` inside. */
export const SOURCED_PARTS = ['document', 'image', 'video'];
