// Short names for the API's shapes. `npm run types` generates openapi.d.ts from the broker's own description.
import type { components } from "./openapi";

export type Schemas = components["schemas"];

export type Actor = Schemas["Actor"];
export type Approval = Schemas["Approval"];
export type AuditEntry = Schemas["AuditEntry"];
export type Change = Schemas["Change"];
export type Decision = Schemas["Decision"];
export type Definition = Schemas["Definition"];
export type Effect = Schemas["Effect"];
export type Field = Schemas["Field"];
export type Gateway = Schemas["Gateway"];
export type Offer = Schemas["Offer"];
export type PolicyEntry = Schemas["PolicyEntry"];
export type PolicyView = Schemas["PolicyView"];
export type Reach = Schemas["Reach"];
export type Rule = Schemas["Rule"];
export type Scope = Schemas["Scope"];
export type Session = Schemas["Session"];
export type Tier = Schemas["Tier"];
export type Token = Schemas["Token"];
export type Day = Schemas["DayStats"];
export type Policy = Schemas["TenantPolicy"];
