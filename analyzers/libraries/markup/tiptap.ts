import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Tiptap',
  packages: ['@tiptap/react', '@tiptap/core'],
  aliases: {
    $editor: ['{useEditor,Editor}()'],
    $commands: ['$editor.commands', '$editor.chain()', '$commands.*()'],
  },
  members: {
    '{useEditor,Editor,EditorProvider}()': sink('html', '0.content'),
    '$commands.{setContent,insertContent}()': sink('html', '0'),
    '$commands.insertContentAt()': sink('html', '1'),
  },
} satisfies Library;
