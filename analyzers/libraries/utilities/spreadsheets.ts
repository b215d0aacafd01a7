import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'CSV and spreadsheet writers',
  packages: ['csv-writer', 'xlsx', 'exceljs', 'fast-csv', '@fast-csv/format'],
  aliases: { $sheet: ['Workbook().{addWorksheet,getWorksheet}()', 'Worksheet()'] },
  members: {
    '{createObjectCsvWriter,createArrayCsvWriter}().writeRecords()': sink('file', '0'),
    'utils.{json_to_sheet,aoa_to_sheet}()': sink('file', '0'),
    'format().write()': sink('file', '0'),
    '{writeToPath,writeToStream}()': sink('file', '1'),
    '$sheet.{addRow,addRows}()': sink('file', '0'),
  },
} satisfies Library;
