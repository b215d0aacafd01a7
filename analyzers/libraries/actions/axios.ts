import type { Library, RequestRole } from '../library.js';

const request = {
  is: 'request',
  baseUrl: ['this.create().0.baseURL', '*.baseURL'],
  headers: ['*.headers'],
  defaultMethod: 'GET',
} satisfies Partial<RequestRole>;

const configured: RequestRole = {
  ...request,
  url: ['0.url', '0'],
  method: ['*.method'],
  body: ['*.{data,params}'],
};

export default {
  name: 'axios',
  packages: ['axios', '@nestjs/axios'],
  aliases: {
    $client: ['', '{create,AxiosInstance,Axios,HttpService}()', 'HttpService().axiosRef'],
  },
  members: {
    '$client()': configured,
    '$client.request()': configured,
    '$client.{get,head}()': { ...request, url: ['0'], body: ['1.params'] },
    '$client.delete()': { ...request, defaultMethod: 'DELETE', url: ['0'], body: ['1.data'] },
    '$client.{post,postForm}()': { ...request, defaultMethod: 'POST', url: ['0'], body: ['1'] },
    '$client.{put,putForm}()': { ...request, defaultMethod: 'PUT', url: ['0'], body: ['1'] },
    '$client.{patch,patchForm}()': { ...request, defaultMethod: 'PATCH', url: ['0'], body: ['1'] },
  },
} satisfies Library;
