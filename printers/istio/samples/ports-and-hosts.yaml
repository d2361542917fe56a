# args: virtualservices
{apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: wrong-port, namespace: d, uid: v1}, spec: {hosts: [web], http: [{route: [{destination: {host: web, port: {number: 8080}}}]}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: web, namespace: d}, spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}}
---
{apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: wrong-host, namespace: d, uid: v2}, spec: {hosts: [a.example.com], gateways: [gw], http: [{route: [{destination: {host: web}}]}]}}
---
{apiVersion: networking.istio.io/v1, kind: Gateway, metadata: {name: gw, namespace: d}, spec: {servers: [{hosts: [b.example.com], port: {number: 80, protocol: HTTP, name: http}}]}}
