import type { Library, Role } from '../library.js';
import { sink } from '../common-roles.js';

const writes: Role[] = [{ is: 'action', what: 'writes to GitHub' }, sink('markdown', '0.body')];

export default {
  name: 'Octokit',
  packages: ['octokit', '@octokit/rest', '@octokit/core', '@actions/github'],
  aliases: { $client: ['{Octokit,getOctokit}()', '$client.rest'] },
  members: {
    '$client.issues.{create,update,createComment,updateComment,deleteComment}()': writes,
    '$client.issues.{addLabels,addAssignees,lock}()': writes,
    '$client.pulls.{create,update,merge,createReview,createReviewComment}()': writes,
    '$client.repos.{createOrUpdateFileContents,deleteFile,createRelease,delete}()': writes,
    '$client.repos.{addCollaborator,createDispatchEvent}()': writes,
    '$client.git.{createRef,updateRef,deleteRef}()': writes,
    '$client.actions.createWorkflowDispatch()': writes,
    '$client.request()': {
      is: 'action',
      what: 'writes to GitHub',
      when: { at: '0', contains: ['POST ', 'PUT ', 'PATCH ', 'DELETE '] },
    },
  },
} satisfies Library;
